package dev.tallybird.storm;

import dev.tallybird.internal.plan.Capability;
import dev.tallybird.internal.plan.Layer;
import dev.tallybird.internal.plan.Plan;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Tail;
import dev.tallybird.storm.internal.protocol.JobSpec;
import dev.tallybird.storm.internal.topology.RemoteCluster;
import dev.tallybird.storm.internal.topology.Topologies;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Plans jobs for Apache Storm. */
public final class StormPlatform {
    private final Options options;

    private final @Nullable RemoteCluster remote;

    private StormPlatform(Options options, @Nullable RemoteCluster remote) {
        this.options = options;
        this.remote = remote;
    }

    public static StormPlatform local() {
        return local(Options.none());
    }

    /**
     * A cluster inside this JVM, which listens on loopback only. It starts with the first job and stops with the last.
     * Storm leaves threads behind, so a program that has used it must end with {@link System#exit}.
     */
    public static StormPlatform local(Options options) {
        return new StormPlatform(options, null);
    }

    /**
     * A cluster that is already running. Its plans are {@linkplain StormPlan#submit submitted}.
     *
     * @param clusterSettings laid over the storm.yaml on the class path, as {@code nimbus.seeds} may be. Only those that start with
     *     {@code topology.} go to the cluster
     */
    public static StormPlatform remote(Map<String, Object> clusterSettings, Options options) {
        Topologies.requireWellTyped(clusterSettings);
        return new StormPlatform(options, new RemoteCluster(clusterSettings));
    }

    /**
     * Checks a job. Nothing is read or written yet.
     *
     * @throws dev.tallybird.PlanException listing all that is wrong with it
     */
    public StormPlan plan(Tail job) {
        var plan = new Plan(job, options, Layer.ONLINE);

        // Stages cannot be laid out around a missing target.
        if (!plan.check(Capability.LOG, Capability.ANY_LOOKUP, Capability.ONLINE_OUTPUT)) {
            plan.requireNoProblems();
        }
        var stages = new Stages(plan);
        if (remote != null) {
            stages.checkForWorkers();
        }
        plan.requireNoProblems();
        JobSpec spec = stages.spec();
        return new StormPlan(
                spec,
                new Explainer(spec, stages.settings()).explain(plan, options),
                options,
                remote,
                new Ownership(null, stages.fingerprints()),
                "");
    }
}
