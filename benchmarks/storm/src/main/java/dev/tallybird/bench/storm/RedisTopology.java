package dev.tallybird.bench.storm;

import dev.tallybird.bench.workloads.Addresses;
import dev.tallybird.bench.workloads.Rows;
import dev.tallybird.bench.workloads.Trial;
import dev.tallybird.bench.workloads.Workload;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Pipeline;

/** Plain Storm from Kafka to Redis, at least once: a tuple per word or record, acknowledged once its increment is answered. */
final class RedisTopology {
    /** The tuples that a bolt sums before it sends their increments in one pipeline. */
    static final int BATCH = 2_000;

    private RedisTopology() {}

    static StormTopology build(Workload workload, int batch) {
        TopologyBuilder builder = AckingTopology.pairs(workload, PartitionReader::new);
        builder.setBolt("increments", new IncrementBolt(batch), Trial.CORES)
                .fieldsGrouping("pairs", new Fields("key"))
                .allGrouping(AckingTopology.spout(workload), LineSpout.ENDED);
        Outcome.register(RedisTopology::export);
        return builder.createTopology();
    }

    static Config configuration() {
        var configuration = new Config();
        // Enough in flight that one bolt's batch fills while the other's is with Redis.
        configuration.setMaxSpoutPending(2 * BATCH);
        return configuration;
    }

    private static Jedis connect() {
        return new Jedis(URI.create(Addresses.redis()), 60_000);
    }

    private static void export(Rows rows) {
        try (Jedis redis = connect()) {
            String[] keys = redis.keys("*").toArray(String[]::new);
            List<String> totals = redis.mget(keys);
            for (int i = 0; i < keys.length; i++) {
                rows.write(Rows.of(keys[i], totals.get(i)));
            }
        }
    }

    private static final class IncrementBolt extends BaseRichBolt {
        private final int batch;
        private final List<Tuple> held = new ArrayList<>();
        private final Map<Object, long[]> sums = new HashMap<>();

        @SuppressWarnings("NullAway.Init") // Storm calls prepare first.
        private transient Jedis redis;

        @SuppressWarnings("NullAway.Init")
        private transient OutputCollector collector;

        IncrementBolt(int batch) {
            this.batch = batch;
        }

        @Override
        public void prepare(Map<String, Object> configuration, TopologyContext context, OutputCollector collector) {
            redis = connect();
            this.collector = collector;
        }

        @Override
        public void execute(Tuple tuple) {
            boolean isPair = !tuple.getSourceStreamId().equals(LineSpout.ENDED);
            if (isPair) {
                sums.computeIfAbsent(tuple.getValue(0), key -> new long[1])[0] += tuple.getLong(1);
                held.add(tuple);
            }
            if (held.size() >= (isPair ? batch : 1)) {
                flush();
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}

        private void flush() {
            try (Pipeline pipeline = redis.pipelined()) {
                sums.forEach((key, sum) -> pipeline.incrBy(key.toString(), sum[0]));
            }
            held.forEach(collector::ack);
            held.clear();
            sums.clear();
        }
    }
}
