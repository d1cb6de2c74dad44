package dev.tallybird.bench.storm;

import dev.tallybird.bench.workloads.Stopwatch;
import java.util.Map;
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

/** The floor for a Storm job's start-up: one tuple, acknowledged by one bolt. */
final class EmptyTopology {
    private EmptyTopology() {}

    static StormTopology build() {
        Outcome.expectSpouts(1);
        var builder = new TopologyBuilder();
        builder.setSpout("one", new OneTuple());
        builder.setBolt("ack", new Acknowledge()).shuffleGrouping("one");
        return builder.createTopology();
    }

    private static final class OneTuple extends BaseRichSpout {
        private transient @Nullable SpoutOutputCollector pendingEmit;

        @Override
        public void open(Map<String, Object> configuration, TopologyContext context, SpoutOutputCollector collector) {
            pendingEmit = collector;
        }

        @Override
        public void nextTuple() {
            if (pendingEmit != null) {
                Stopwatch.event();
                pendingEmit.emit(new Values(1), 1);
                pendingEmit = null;
            }
        }

        @Override
        public void ack(Object id) {
            Outcome.spoutFinished();
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("one"));
        }
    }

    private static final class Acknowledge extends BaseBasicBolt {
        @Override
        public void execute(Tuple tuple, BasicOutputCollector collector) {}

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }
}
