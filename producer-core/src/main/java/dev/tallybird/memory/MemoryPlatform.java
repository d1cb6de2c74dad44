package dev.tallybird.memory;

import dev.tallybird.internal.plan.Capability;
import dev.tallybird.internal.plan.Layer;
import dev.tallybird.internal.plan.Plan;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Tail;

/**
 * Runs a job in the calling thread, and stores nothing.
 *
 * <p>It sorts all events by time and takes them through the graph one by one, using only {@code Semigroup.plus}. It shares
 * no aggregation code with the engines, so it can judge them. Like them, it refuses functions that cannot be serialized.
 */
public final class MemoryPlatform {
    private final Options options;

    private MemoryPlatform(Options options) {
        this.options = options;
    }

    public static MemoryPlatform create() {
        return create(Options.none());
    }

    /** A platform that checks the names in {@code options}. Their values change nothing here. */
    public static MemoryPlatform create(Options options) {
        return new MemoryPlatform(options);
    }

    /**
     * Checks a job.
     *
     * @throws dev.tallybird.PlanException listing all that is wrong with it
     */
    public MemoryPlan plan(Tail job) {
        var plan = new Plan(job, options, Layer.BATCH);
        plan.check(Capability.ARCHIVE, Capability.ANY_LOOKUP);
        plan.requireNoProblems();
        return new MemoryPlan(plan);
    }
}
