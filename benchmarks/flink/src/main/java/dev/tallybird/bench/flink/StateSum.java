package dev.tallybird.bench.flink;

import dev.tallybird.bench.workloads.Aggregation;
import dev.tallybird.bench.workloads.Rows;
import dev.tallybird.bench.workloads.Stopwatch;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Sums into keyed state, stops the clock at the final checkpoint, and then exports the state for checking. */
final class StateSum<K, V> extends AbstractStreamOperator<String>
        implements OneInputStreamOperator<Tuple2<K, V>, String> {
    private final Aggregation<K, V> aggregation;
    private final ValueStateDescriptor<V> descriptor;
    private final String result;
    private boolean finished;

    @SuppressWarnings("NullAway.Init") // Flink calls open first.
    private transient ValueState<V> total;

    StateSum(SumJob<K, V> job, String result) {
        aggregation = job.aggregation();
        descriptor = new ValueStateDescriptor<>("total", job.valueType());
        this.result = result;
    }

    @Override
    public void open() throws Exception {
        total = getPartitionedState(descriptor);
    }

    @Override
    public void processElement(StreamRecord<Tuple2<K, V>> pair) throws IOException {
        V previous = total.value();
        total.update(previous == null ? pair.getValue().f1 : aggregation.plus(previous, pair.getValue().f1));
    }

    @Override
    public void finish() {
        finished = true;
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) throws Exception {
        super.notifyCheckpointComplete(checkpoint);
        if (finished) {
            Stopwatch.committed();
        }
    }

    @Override
    public void close() throws Exception {
        if (finished) {
            Stopwatch.export(this::export);
        }
        super.close();
    }

    private void export() throws Exception {
        try (var rows =
                new Rows(Path.of(result), getRuntimeContext().getTaskInfo().getIndexOfThisSubtask())) {
            this.<K>getKeyedStateBackend()
                    .applyToAllKeys(
                            VoidNamespace.INSTANCE,
                            VoidNamespaceSerializer.INSTANCE,
                            descriptor,
                            (key, state) -> rows.write(aggregation.row(key, state.value())));
        }
    }
}
