package dev.tallybird.bench.storm;

import dev.tallybird.bench.workloads.Aggregation;
import dev.tallybird.bench.workloads.Aggregations;
import dev.tallybird.bench.workloads.Lines;
import dev.tallybird.bench.workloads.Rows;
import dev.tallybird.bench.workloads.Stopwatch;
import dev.tallybird.bench.workloads.Trial;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.trident.TridentTopology;
import org.apache.storm.trident.operation.BaseFunction;
import org.apache.storm.trident.operation.CombinerAggregator;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.spout.IBatchSpout;
import org.apache.storm.trident.state.StateFactory;
import org.apache.storm.trident.state.TransactionalValue;
import org.apache.storm.trident.state.map.IBackingMap;
import org.apache.storm.trident.state.map.TransactionalMap;
import org.apache.storm.trident.tuple.TridentTuple;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.jspecify.annotations.Nullable;

/** Trident, exactly once: transactional batches, combined before the shuffle, into state held in memory. */
final class TridentSums {
    private static final int LINES_PER_BATCH = 20_000;

    private TridentSums() {}

    static StormTopology build(Trial trial) {
        Aggregation<?, ?> aggregation = Aggregations.of(trial.workload());
        var topology = new TridentTopology();
        topology.newStream("lines", new BatchSpout(trial.input().toString()))
                .parallelismHint(Trial.CORES)
                .each(new Fields("line"), new Pairs(aggregation), new Fields("key", "value"))
                .groupBy(new Fields("key"))
                .persistentAggregate(state(), new Fields("value"), new Sum<>(aggregation), new Fields("total"))
                .parallelismHint(Trial.CORES);
        return topology.build();
    }

    static Config configuration() {
        var configuration = new Config();
        configuration.setMaxSpoutPending(3);
        configuration.put(Config.TOPOLOGY_TRIDENT_BATCH_EMIT_INTERVAL_MILLIS, 10);
        configuration.put(Config.TOPOLOGY_PRODUCER_BATCH_SIZE, 200);
        configuration.put(Config.TOPOLOGY_EXECUTOR_RECEIVE_BUFFER_SIZE, 1 << 19);
        return configuration;
    }

    @SuppressWarnings("rawtypes") // Trident's interface is raw.
    private static StateFactory state() {
        return (configuration, metrics, partition, partitions) -> {
            Map<Object, TransactionalValue> totals = new HashMap<>();
            Outcome.register(rows -> totals.forEach((key, total) -> rows.write(Rows.of(key, total.getVal()))));
            return TransactionalMap.build(new IBackingMap<TransactionalValue>() {
                @Override
                public List<TransactionalValue> multiGet(List<List<Object>> keys) {
                    return keys.stream().map(key -> totals.get(key.get(0))).toList();
                }

                @Override
                public void multiPut(List<List<Object>> keys, List<TransactionalValue> values) {
                    for (int index = 0; index < keys.size(); index++) {
                        totals.put(keys.get(index).get(0), values.get(index));
                    }
                }
            });
        };
    }

    private static final class BatchSpout implements IBatchSpout {
        private final String file;
        private final Map<Long, List<String>> pending = new HashMap<>();
        private boolean finished;

        @SuppressWarnings("NullAway.Init") // Storm calls open first.
        private transient Lines lines;

        BatchSpout(String file) {
            this.file = file;
        }

        @Override
        public void open(Map<String, Object> configuration, TopologyContext context) {
            lines = Lines.ofCore(Path.of(file), context.getThisTaskIndex());
        }

        @Override
        public void emitBatch(long id, TridentCollector collector) {
            Stopwatch.event();
            for (String line : pending.computeIfAbsent(id, absent -> readBatch())) {
                collector.emit(new Values(line));
            }
        }

        private List<String> readBatch() {
            return Stream.generate(lines::next)
                    .limit(LINES_PER_BATCH)
                    .takeWhile(Objects::nonNull)
                    .toList();
        }

        /** Batches commit in order, so the first short one ends this spout's share. */
        @Override
        public void ack(long id) {
            List<String> batch = pending.remove(id);
            if (batch != null && batch.size() < LINES_PER_BATCH && !finished) {
                finished = true;
                Outcome.spoutFinished();
            }
        }

        @Override
        public void close() {}

        @Override
        public Map<String, Object> getComponentConfiguration() {
            return new Config();
        }

        @Override
        public Fields getOutputFields() {
            return new Fields("line");
        }
    }

    private static final class Pairs extends BaseFunction {
        private final Aggregation<?, ?> aggregation;

        Pairs(Aggregation<?, ?> aggregation) {
            this.aggregation = aggregation;
        }

        @Override
        public void execute(TridentTuple line, TridentCollector collector) {
            aggregation.pairs(line.getString(0), (key, value) -> collector.emit(new Values(key, value)));
        }
    }

    /** Null stands for the empty sum. */
    private record Sum<V>(Aggregation<?, V> aggregation) implements CombinerAggregator<V> {
        @Override
        @SuppressWarnings("unchecked") // Tuples are untyped.
        public V init(TridentTuple tuple) {
            return (V) tuple.getValue(0);
        }

        @Override
        public V combine(@Nullable V left, V right) {
            return left == null ? right : aggregation.plus(left, right);
        }

        @Override
        public @Nullable V zero() {
            return null;
        }
    }
}
