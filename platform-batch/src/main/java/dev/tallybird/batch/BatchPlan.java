package dev.tallybird.batch;

import dev.tallybird.batch.internal.MapReduceRunner;
import dev.tallybird.explain.Explanation;
import dev.tallybird.internal.plan.Plan;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.List;

/** A checked job, ready to run any number of times. */
public final class BatchPlan {
    private final Plan plan;
    private final List<OutputPlan> outputs;
    private final BatchOptions options;
    private final MapReduceRunner runner;
    private final Clock clock;

    BatchPlan(Plan plan, MapReduceRunner runner, Clock clock) {
        this.plan = plan;
        this.outputs = plan.outputs().stream()
                .map(output -> OutputPlan.of(plan, output))
                .toList();
        this.options = new BatchOptions(plan);
        this.runner = runner;
        this.clock = clock;
        plan.requireNoProblems();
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
            return new BatchRun(plan, options, runner).run(outputs, range, clock.millis());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Explanation explain() {
        return new BatchExplanation(plan, outputs, options).explain();
    }
}
