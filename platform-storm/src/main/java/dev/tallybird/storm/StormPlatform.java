package dev.tallybird.storm;

import dev.tallybird.internal.plan.Plan;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Operation;
import dev.tallybird.producer.Tail;
import java.util.Map;
import java.util.Optional;

/** Plans jobs for Apache Storm. */
public final class StormPlatform {
    private final Options options;
    private final Map<String, Object> stormSettings;

    StormPlatform(Options options, Map<String, Object> stormSettings) {
        this.options = options;
        this.stormSettings = stormSettings;
    }

    public static StormPlatform local() {
        return local(Options.none());
    }

    /**
     * A cluster inside this JVM, which listens on loopback only. It starts with the first job and stops with the last.
     * Storm leaves threads behind, so a program that has used it must end with {@link System#exit}.
     */
    public static StormPlatform local(Options options) {
        return new StormPlatform(options, Map.of());
    }

    /**
     * Checks a job. Nothing is read or written yet.
     *
     * @throws dev.tallybird.PlanException listing all that is wrong with it
     */
    public StormPlan plan(Tail job) {
        var plan = new Plan(job, options);
        boolean wired = true;
        for (Step step : plan.steps()) {
            Optional<String> missing = missingCapability(step.operation());
            missing.ifPresent(problem -> plan.addProblem(step, problem));
            wired &= missing.isEmpty();
        }
        if (!wired) {
            plan.requireNoProblems();
        }
        var stages = new Stages(plan);
        plan.requireNoProblems();
        return new StormPlan(stages.spec(), stages.explain(), stormSettings);
    }

    private static Optional<String> missingCapability(Operation operation) {
        if (operation instanceof Operation.Read<?> read && read.source().log().isEmpty()) {
            return Optional.of(read.source().describe() + " cannot be replayed from a position");
        }
        if (operation instanceof Operation.LeftJoin<?, ?> join
                && join.service().preferredView().isEmpty()) {
            return Optional.of(join.service().describe() + " offers no lookup");
        }
        if (operation instanceof Operation.Sum<?, ?, ?> sum
                && sum.store().onlineLayer().isEmpty()) {
            return Optional.of("store '" + sum.store().schema().name() + "' has no online layer");
        }
        if (operation instanceof Operation.Write<?> write
                && write.sink().onlineTarget().isEmpty()) {
            return Optional.of("sink " + write.sink().describe() + " cannot be written by a topology");
        }
        return Optional.empty();
    }
}
