package dev.tallybird.batch;

import dev.tallybird.batch.internal.HadoopWarmUp;
import dev.tallybird.batch.internal.LocalRunner;
import dev.tallybird.batch.internal.MapReduceRunner;
import dev.tallybird.internal.plan.Capability;
import dev.tallybird.internal.plan.Layer;
import dev.tallybird.internal.plan.Plan;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Tail;
import java.time.Clock;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;

/** Plans jobs for Hadoop MapReduce. */
public final class BatchPlatform {
    private final Supplier<Configuration> hadoop;
    private final Options options;
    private final Clock clock;

    private BatchPlatform(Supplier<Configuration> hadoop, Options options, Clock clock) {
        this.hadoop = hadoop;
        this.options = options;
        this.clock = clock;
    }

    public static BatchPlatform local() {
        return local(Options.none());
    }

    /** Hadoop's local runner, in this JVM and on all its cores. Hadoop's site files are not read. */
    public static BatchPlatform local(Options options) {
        HadoopWarmUp.start();
        return new BatchPlatform(LocalRunner::bareConfiguration, options, Clock.systemUTC());
    }

    /** The Hadoop that {@code configuration} describes. Each run works on a copy of it. */
    public static BatchPlatform on(Configuration configuration, Options options) {
        return new BatchPlatform(() -> new Configuration(configuration), options, Clock.systemUTC());
    }

    /** This platform with another clock. The clock only says which batches have closed when a run is given no end. */
    public BatchPlatform withClock(Clock newClock) {
        return new BatchPlatform(hadoop, options, newClock);
    }

    /**
     * Checks a job. Nothing is read or written yet.
     *
     * @throws dev.tallybird.PlanException listing all that is wrong with it
     */
    public BatchPlan plan(Tail job) {
        var plan = new Plan(job, options, Layer.BATCH);

        plan.check(Capability.ARCHIVE, Capability.HISTORY, Capability.BATCH_OUTPUT);
        return new BatchPlan(plan, new MapReduceRunner(hadoop, options), clock);
    }
}
