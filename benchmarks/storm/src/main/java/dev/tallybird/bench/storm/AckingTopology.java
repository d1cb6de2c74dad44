package dev.tallybird.bench.storm;

import dev.tallybird.bench.workloads.Aggregation;
import dev.tallybird.bench.workloads.Aggregations;
import dev.tallybird.bench.workloads.Lines;
import dev.tallybird.bench.workloads.Stopwatch;
import dev.tallybird.bench.workloads.Trial;
import dev.tallybird.bench.workloads.Workload;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.jspecify.annotations.Nullable;

/** Plain Storm, at least once: an acknowledged tuple per word or record, summed in memory. */
final class AckingTopology {
    private static final Fields PAIR = new Fields("key", "value");

    private AckingTopology() {}

    static StormTopology build(Trial trial) {
        Aggregation<?, ?> aggregation = Aggregations.of(trial.workload());
        var builder = new TopologyBuilder();
        if (trial.workload() == Workload.A) {
            builder.setSpout("lines", new FileSpout(trial.input().toString(), null), Trial.CORES);
            builder.setBolt("pairs", new PairBolt(aggregation), Trial.CORES).localOrShuffleGrouping("lines");
        } else {
            // A line is one pair, so parsing it in the spout saves a hop.
            builder.setSpout("pairs", new FileSpout(trial.input().toString(), aggregation), Trial.CORES);
        }
        builder.setBolt("sums", new SumBolt<>(aggregation), Trial.CORES).fieldsGrouping("pairs", new Fields("key"));
        return builder.createTopology();
    }

    static Config configuration(Workload workload) {
        var configuration = new Config();
        // More tuples in flight than this fall out of the processor's cache. Batching the queues gains nothing.
        configuration.setMaxSpoutPending(workload == Workload.A ? 500 : 2_000);
        return configuration;
    }

    /** Emits each line, or its one pair if given a parser. A tuple is its own id, so that it can be replayed. */
    private static final class FileSpout extends BaseRichSpout {
        private final String file;
        private final @Nullable Aggregation<?, ?> parser;
        private long pending;
        private boolean finished;

        @SuppressWarnings("NullAway.Init") // Storm calls open first.
        private transient Lines lines;

        @SuppressWarnings("NullAway.Init")
        private transient SpoutOutputCollector collector;

        FileSpout(String file, @Nullable Aggregation<?, ?> parser) {
            this.file = file;
            this.parser = parser;
        }

        @Override
        public void open(Map<String, Object> configuration, TopologyContext context, SpoutOutputCollector collector) {
            lines = Lines.ofCore(Path.of(file), context.getThisTaskIndex());
            this.collector = collector;
        }

        @Override
        public void nextTuple() {
            Stopwatch.event();
            String line = lines.next();
            if (line == null) {
                if (pending == 0 && !finished) {
                    finished = true;
                    Outcome.spoutFinished();
                }
                return;
            }
            pending++;
            if (parser == null) {
                emit(new Values(line));
            } else {
                parser.pairs(line, (key, value) -> emit(new Values(key, value)));
            }
        }

        private void emit(Values tuple) {
            collector.emit(tuple, tuple);
        }

        @Override
        public void ack(Object id) {
            pending--;
        }

        @Override
        public void fail(Object id) {
            emit((Values) id);
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(parser == null ? new Fields("line") : PAIR);
        }
    }

    private static final class PairBolt extends BaseBasicBolt {
        private final Aggregation<?, ?> aggregation;

        PairBolt(Aggregation<?, ?> aggregation) {
            this.aggregation = aggregation;
        }

        @Override
        public void execute(Tuple line, BasicOutputCollector collector) {
            aggregation.pairs(line.getString(0), (key, value) -> collector.emit(new Values(key, value)));
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(PAIR);
        }
    }

    private static final class SumBolt<K, V> extends BaseBasicBolt {
        private final Aggregation<K, V> aggregation;
        private final Map<K, V> totals = new HashMap<>();

        SumBolt(Aggregation<K, V> aggregation) {
            this.aggregation = aggregation;
        }

        @Override
        public void prepare(Map<String, Object> configuration, TopologyContext context) {
            Outcome.register(rows -> totals.forEach((key, total) -> rows.write(aggregation.row(key, total))));
        }

        @Override
        @SuppressWarnings("unchecked") // Tuples are untyped.
        public void execute(Tuple pair, BasicOutputCollector collector) {
            totals.merge((K) pair.getValue(0), (V) pair.getValue(1), aggregation::plus);
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }
}
