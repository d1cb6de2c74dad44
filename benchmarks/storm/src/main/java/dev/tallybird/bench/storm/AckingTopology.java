package dev.tallybird.bench.storm;

import dev.tallybird.bench.workloads.Aggregation;
import dev.tallybird.bench.workloads.Aggregations;
import dev.tallybird.bench.workloads.Lines;
import dev.tallybird.bench.workloads.Trial;
import dev.tallybird.bench.workloads.Workload;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** Plain Storm, at least once: an acknowledged tuple per word or record, summed in memory. */
final class AckingTopology {
    static final Fields PAIR = new Fields("key", "value");

    private AckingTopology() {}

    static StormTopology build(Trial trial) {
        String file = trial.input().toString();
        TopologyBuilder builder = pairs(trial.workload(), core -> Lines.ofCore(Path.of(file), core)::next);
        builder.setBolt("sums", new SumBolt<>(Aggregations.of(trial.workload())), Trial.CORES)
                .fieldsGrouping("pairs", new Fields("key"));
        return builder.createTopology();
    }

    /** The id of the component that reads. */
    static String spout(Workload workload) {
        return workload == Workload.A ? "lines" : "pairs";
    }

    /** Begins a topology, up to the component {@code pairs}. */
    static TopologyBuilder pairs(Workload workload, LineSpout.Input input) {
        Aggregation<?, ?> aggregation = Aggregations.of(workload);
        var builder = new TopologyBuilder();
        if (workload == Workload.A) {
            builder.setSpout("lines", new LineSpout(input, null), Trial.CORES);
            builder.setBolt("pairs", new PairBolt(aggregation), Trial.CORES).localOrShuffleGrouping("lines");
        } else {
            // A line is one pair, so parsing it in the spout saves a hop.
            builder.setSpout("pairs", new LineSpout(input, aggregation), Trial.CORES);
        }
        return builder;
    }

    static Config configuration(Workload workload) {
        var configuration = new Config();
        // More tuples in flight than this fall out of the processor's cache. Batching the queues gains nothing.
        configuration.setMaxSpoutPending(workload == Workload.A ? 500 : 2_000);
        return configuration;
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
