package dev.tallybird.bench.flink;

import dev.tallybird.bench.workloads.Aggregation;
import dev.tallybird.bench.workloads.Partials;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Sums before the shuffle. It empties its table ahead of every checkpoint barrier, so it needs no state. */
final class Preaggregation<K, V> extends AbstractStreamOperator<Tuple2<K, V>>
        implements OneInputStreamOperator<String, Tuple2<K, V>>, BoundedOneInput {
    private static final int MOST_KEYS = 4_000_000;

    private final Aggregation<K, V> aggregation;

    @SuppressWarnings("NullAway.Init") // Flink calls open first.
    private transient Partials<K, V> partials;

    Preaggregation(Aggregation<K, V> aggregation) {
        this.aggregation = aggregation;
    }

    @Override
    public void open() {
        partials = aggregation.partials();
    }

    @Override
    public void processElement(StreamRecord<String> line) {
        partials.add(line.getValue());
        if (partials.size() >= MOST_KEYS) {
            flush();
        }
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpoint) {
        flush();
    }

    @Override
    public void endInput() {
        flush();
    }

    private void flush() {
        var reused = new StreamRecord<>(new Tuple2<K, V>());
        partials.drain((key, value) -> {
            reused.getValue().setFields(key, value);
            output.collect(reused);
        });
    }
}
