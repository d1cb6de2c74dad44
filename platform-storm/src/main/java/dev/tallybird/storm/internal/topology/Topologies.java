package dev.tallybird.storm.internal.topology;

import dev.tallybird.TallybirdException;
import dev.tallybird.job.UsageException;
import dev.tallybird.storm.internal.protocol.JobSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.topology.BoltDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.validation.ConfigValidation;

/** Builds a job's topology: a spout and a flatMap bolt for each flow, and a summer bolt for each destination. */
public final class Topologies {
    private static final int CHUNK_TIMEOUT_SECONDS = 40;

    private Topologies() {}

    public static String spoutId(int flow) {
        return "spout-" + (flow + 1);
    }

    public static String flatMapId(int flow) {
        return "flatMap-" + (flow + 1);
    }

    public static String summerId(int destination) {
        return "summer-" + (destination + 1);
    }

    public static StormTopology build(Launch launch, JobSpec spec) {
        var builder = new TopologyBuilder();
        var summers = new ArrayList<BoltDeclarer>();
        for (int i = 0; i < spec.destinations().size(); i++) {
            summers.add(builder.setBolt(
                    summerId(i),
                    new SummerBolt(launch, i),
                    spec.destinations().get(i).tuning().tasks()));
        }
        for (int i = 0; i < spec.flows().size(); i++) {
            JobSpec.Flow flow = spec.flows().get(i);
            int[] destinations = flow.stage().feeds().stream()
                    .mapToInt(JobSpec.Feed::destination)
                    .toArray();
            builder.setSpout(spoutId(i), new ChunkSpout(launch, i), flow.spouts());
            builder.setBolt(flatMapId(i), new FlatMapBolt(launch, i, destinations), flow.tasks())
                    .shuffleGrouping(spoutId(i), Tuples.CHUNKS);
            for (int destination : destinations) {
                summers.get(destination)
                        .directGrouping(flatMapId(i), Tuples.blocksFor(destination))
                        .allGrouping(spoutId(i), Tuples.TICKS);
            }
        }
        return builder.createTopology();
    }

    /** Refuses a value that Storm would refuse later, or fail to cast. */
    public static void requireWellTyped(Map<String, Object> settings) {
        settings.forEach((key, value) -> {
            try {
                ConfigValidation.validateFields(Collections.singletonMap(key, value));
            } catch (IllegalArgumentException | ClassCastException e) {
                if (key.toLowerCase(Locale.ROOT).contains("password")) {
                    throw new UsageException("Storm's setting " + key + " has a value of the wrong type");
                }
                throw new UsageException("Storm's setting " + key + " cannot be '" + value + "'"
                        + (e instanceof ClassCastException ? "" : ": " + e.getMessage()));
            }
        });
    }

    /** Refuses the settings under which a topology would hang or lose chunks. */
    public static void requireWorkable(Map<String, Object> configuration, JobSpec spec) {
        if (configuration.get(Config.TOPOLOGY_ACKER_EXECUTORS) instanceof Number ackers && ackers.intValue() < 1) {
            throw refusal(Config.TOPOLOGY_ACKER_EXECUTORS, "chunks must be acknowledged, so it must be at least 1");
        }
        if (configuration.get(Config.TOPOLOGY_MAX_SPOUT_PENDING) != null) {
            throw refusal(
                    Config.TOPOLOGY_MAX_SPOUT_PENDING,
                    "it would stop the ticks that commits wait for; the spouts bound what is in flight by themselves");
        }
        if (configuration.get(Config.TOPOLOGY_MAX_TASK_PARALLELISM) instanceof Number most
                && spec.flows().stream().anyMatch(flow -> flow.spouts() > most.intValue())) {
            throw refusal(Config.TOPOLOGY_MAX_TASK_PARALLELISM, "it is below a SourceParallelism");
        }
    }

    private static TallybirdException refusal(String setting, String reason) {
        return new TallybirdException("Storm's setting " + setting + " cannot be set like that: " + reason);
    }

    public static Map<String, Object> configuration() {
        var configuration = new Config();
        configuration.setNumAckers(1);
        configuration.setMessageTimeoutSecs(CHUNK_TIMEOUT_SECONDS);
        // A cluster's own storm.yaml may set it.
        configuration.put(Config.TOPOLOGY_MAX_SPOUT_PENDING, null);
        // Off by default in an embedded cluster, where a lost tuple would then never be replayed.
        configuration.put(Config.TOPOLOGY_ENABLE_MESSAGE_TIMEOUTS, true);
        // Load is judged by queue length, which says nothing when tuples are few and large.
        configuration.put(Config.TOPOLOGY_DISABLE_LOADAWARE_MESSAGING, true);
        // An idle bolt would otherwise spin through a thousand short parks after every tick.
        configuration.put(Config.TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL2_COUNT, 0);
        return configuration;
    }
}
