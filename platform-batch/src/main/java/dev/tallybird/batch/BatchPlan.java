package dev.tallybird.batch;

import dev.tallybird.batch.internal.MapReduceRunner;
import dev.tallybird.explain.Explanation;
import dev.tallybird.internal.plan.Plan;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.option.CacheSize;
import dev.tallybird.option.MonoidIsCommutative;
import dev.tallybird.option.Reducers;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;

/** A checked job, ready to run any number of times. */
public final class BatchPlan {
    private final Plan plan;
    private final List<OutputPlan> outputs;
    private final Supplier<Configuration> hadoop;
    private final Clock clock;

    BatchPlan(Plan plan, List<OutputPlan> outputs, Supplier<Configuration> hadoop, Clock clock) {
        this.plan = plan;
        this.outputs = outputs;
        this.hadoop = hadoop;
        this.clock = clock;
    }

    /** Runs through the batch of the newest event, but not into a batch that the clock has yet to close. */
    public BatchResult run() {
        return run(DateRange.ALL);
    }

    /**
     * Brings each output up to the last batch that ends within {@code range}.
     *
     * <p>An output goes on from where its last run stopped, and never moves back. The range's start, taken back to a batch
     * edge, says where its history begins. New inputs are added, and a changed input has the output computed afresh.
     *
     * @throws TallybirdException if the run fails; an output is then as it was, or has its whole new version
     */
    public BatchResult run(DateRange range) {
        try {
            return new BatchRun(plan, outputs, new MapReduceRunner(hadoop)).run(range, clock.millis());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Explanation explain() {
        var mapSettings = new ArrayList<String>();
        var stages = new ArrayList<Explanation.Stage>();
        for (OutputPlan output : outputs) {
            output.sum().ifPresent(sum -> {
                sum.cacheSizes()
                        .forEach((origin, size) ->
                                mapSettings.add(size + " from " + origin.step().label() + " to "
                                        + output.output().label()));
                stages.add(new Explanation.Stage(
                        "reduce " + (stages.size() + 1),
                        List.of("map"),
                        List.of(
                                output.isOrdered()
                                        ? "merge the shuffled blocks by key and event time"
                                        : "merge the shuffled blocks by key",
                                "publish " + output.place()),
                        List.of(sum.reducers().toString(), sum.commutes().toString())));
            });
        }
        stages.add(
                0,
                new Explanation.Stage(
                        "map",
                        List.of(),
                        plan.steps().stream().map(Step::describe).toList(),
                        mapSettings));
        return new Explanation(
                "batch (one MapReduce job)",
                stages,
                plan.unusedOptions(Set.of(CacheSize.class, MonoidIsCommutative.class, Reducers.class)));
    }
}
