package dev.tallybird.bench.streams;

import dev.tallybird.bench.workloads.Addresses;
import dev.tallybird.bench.workloads.Aggregation;
import dev.tallybird.bench.workloads.Aggregations;
import dev.tallybird.bench.workloads.Rows;
import dev.tallybird.bench.workloads.Stopwatch;
import dev.tallybird.bench.workloads.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StoreQueryParameters;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Grouped;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Repartitioned;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.QueryableStoreTypes;
import org.apache.kafka.streams.state.ReadOnlyKeyValueStore;

/** A commutative workload in the Streams DSL: pairs, a repartition topic, and a cached store with its changelog. It emits nothing. */
final class SumTopology<K, V> {
    private static final String STORE = "totals";

    private final Aggregation<K, V> aggregation;
    private final Serde<K> keys;
    private final Serde<V> values;
    private final LongAdder linesRead = new LongAdder();
    private final LongAdder pairsMade = new LongAdder();
    private final LongAdder pairsSummed = new LongAdder();

    private SumTopology(Aggregation<K, V> aggregation, Serde<K> keys, Serde<V> values) {
        this.aggregation = aggregation;
        this.keys = keys;
        this.values = values;
    }

    static SumTopology<?, ?> of(Workload workload) {
        return switch (workload) {
            case A -> new SumTopology<>(Aggregations.WORDS, Serdes.String(), Serdes.Long());
            case B -> new SumTopology<>(Aggregations.AMOUNTS, Serdes.Long(), Serdes.Long());
            case C -> new SumTopology<>(Aggregations.TRAFFIC, TrafficSerdes.KEYS, TrafficSerdes.VALUES);
            default -> throw workload.unsupported();
        };
    }

    Topology build() {
        var builder = new StreamsBuilder();
        builder.stream(Addresses.topic(), Consumed.with(Serdes.ByteArray(), Serdes.String()))
                .<K, V>flatMap((key, line) -> pairs(line))
                .repartition(Repartitioned.with(keys, values))
                .peek((key, value) -> pairsSummed.increment())
                .groupByKey(Grouped.with(keys, values))
                .reduce(
                        aggregation::plus,
                        Materialized.<K, V, KeyValueStore<Bytes, byte[]>>as(STORE)
                                .withKeySerde(keys)
                                .withValueSerde(values));
        return builder.build();
    }

    boolean hasSummed(long lines) {
        return linesRead.sum() == lines && pairsSummed.sum() == pairsMade.sum();
    }

    void export(KafkaStreams streams, Path result) throws IOException {
        ReadOnlyKeyValueStore<K, V> store =
                streams.store(StoreQueryParameters.fromNameAndType(STORE, QueryableStoreTypes.<K, V>keyValueStore()));
        try (var rows = new Rows(result, 0);
                var totals = store.all()) {
            totals.forEachRemaining(total -> rows.write(aggregation.row(total.key, total.value)));
        }
    }

    private List<KeyValue<K, V>> pairs(String line) {
        Stopwatch.event();
        List<KeyValue<K, V>> pairs = new ArrayList<>();
        aggregation.pairs(line, (key, value) -> pairs.add(KeyValue.pair(key, value)));
        pairsMade.add(pairs.size());
        linesRead.increment();
        return pairs;
    }
}
