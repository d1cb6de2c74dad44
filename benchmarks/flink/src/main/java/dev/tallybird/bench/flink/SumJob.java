package dev.tallybird.bench.flink;

import dev.tallybird.bench.workloads.Aggregation;
import dev.tallybird.bench.workloads.Aggregations;
import dev.tallybird.bench.workloads.Workload;
import java.io.Serializable;
import java.nio.file.Path;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.util.Collector;

/** A commutative workload with the types that Flink serializes it by. */
record SumJob<K, V>(Aggregation<K, V> aggregation, TypeInformation<K> keyType, TypeInformation<V> valueType)
        implements Serializable {
    static SumJob<?, ?> of(Workload workload) {
        return switch (workload) {
            case A -> new SumJob<>(Aggregations.WORDS, Types.STRING, Types.LONG);
            case B -> new SumJob<>(Aggregations.AMOUNTS, Types.LONG, Types.LONG);
            case C ->
                new SumJob<>(
                        new TrafficTuples(),
                        Types.TUPLE(Types.STRING, Types.INT, Types.LONG),
                        Types.TUPLE(Types.LONG, Types.LONG, Types.LONG));
            case E -> new SumJob<>(Aggregations.LABELS, Types.STRING, Types.LONG);
            default -> throw workload.unsupported();
        };
    }

    /** Returns each key's total in batch mode, and its running totals in streaming mode. */
    DataStream<String> rows(DataStream<String> lines) {
        return pairs(lines, true)
                .keyBy(pair -> pair.f0, keyType)
                .reduce((left, right) -> Tuple2.of(left.f0, aggregation.plus(left.f1, right.f1)))
                .map(total -> aggregation.row(total.f0, total.f1), Types.STRING);
    }

    /** Keeps the totals in checkpointed state and emits nothing, which is the least work that Flink could do. */
    void keepInState(DataStream<String> lines, boolean preaggregate, Path result) {
        pairs(lines, preaggregate)
                .keyBy(pair -> pair.f0, keyType)
                .transform("totals", Types.STRING, new StateSum<>(this, result.toString()))
                .sinkTo(new DiscardingSink<>());
    }

    private DataStream<Tuple2<K, V>> pairs(DataStream<String> lines, boolean preaggregate) {
        TypeInformation<Tuple2<K, V>> pairType = Types.TUPLE(keyType, valueType);
        if (preaggregate) {
            return lines.transform("partials", pairType, new Preaggregation<>(aggregation));
        }
        return lines.flatMap(
                (String line, Collector<Tuple2<K, V>> out) ->
                        aggregation.pairs(line, (key, value) -> out.collect(Tuple2.of(key, value))),
                pairType);
    }
}
