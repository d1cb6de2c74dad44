package dev.tallybird.batch;

import static java.util.Objects.requireNonNull;

import dev.tallybird.batch.internal.JobReport;
import dev.tallybird.batch.internal.MapReduceRunner;
import dev.tallybird.internal.plan.Junction;
import dev.tallybird.internal.plan.Plan;
import dev.tallybird.store.Store;
import dev.tallybird.target.BatchTarget;
import dev.tallybird.target.Progress;
import dev.tallybird.target.Publication;
import dev.tallybird.time.DateRange;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;

/** One run: finds what each output needs, computes it all together, and publishes. */
final class BatchRun {
    private final Plan plan;
    private final BatchOptions options;
    private final MapReduceRunner runner;
    private final List<OutputUpdate> updates = new ArrayList<>();
    private final Optional<BatchTarget> trap;
    private boolean expectsLateEvents;

    BatchRun(Plan plan, BatchOptions options, MapReduceRunner runner) {
        this.plan = plan;
        this.options = options;
        this.runner = runner;
        this.trap = plan.trap().flatMap(sink -> sink.sink().batchTarget());
    }

    BatchResult run(List<OutputPlan> outputs, DateRange range, long now) throws IOException {
        var newest = new ArrayList<Optional<BatchTarget.Published>>();
        for (OutputPlan output : outputs) {
            newest.add(output.target().newest());
        }
        var pipes = new PipeFactory(
                plan.origins(), newest.stream().flatMap(Optional::stream).toList());
        for (int i = 0; i < outputs.size(); i++) {
            updates.add(new OutputUpdate(outputs.get(i), newest.get(i), range, now, pipes));
        }
        Optional<BatchResult> result = Optional.empty();
        while (result.isEmpty()) {
            String run = UUID.randomUUID().toString();
            try (Closeable unpublished = () -> cleanUp(run)) {
                result = attempt(run, pipes);
            }
        }
        return result.get();
    }

    /** Returns nothing if it learned that more must be read. */
    private Optional<BatchResult> attempt(String run, PipeFactory pipes) throws IOException {
        var demands = new Demands(updates, options, pipes, expectsLateEvents);
        if (demands.rebuildForChanges()) {
            return Optional.empty();
        }
        long lastTrapped = trap.isEmpty()
                ? 0
                : trap.get().newest().map(BatchTarget.Published::number).orElse(0L);
        var layout = new JobLayout(plan, updates, demands);
        JobReport report = layout.isEmpty()
                ? new JobReport(List.of())
                : runner.run(parallelism -> layout.toSpec(run, options, parallelism));
        var findings = new Findings(layout, demands, report);
        boolean lacksUpdates = !expectsLateEvents && demands.metLateEvents(findings);
        expectsLateEvents |= lacksUpdates;
        if (demands.rebuildForDisorder(findings) || lacksUpdates) {
            return Optional.empty();
        }

        var progress = new HashMap<OutputUpdate, Progress>();
        for (OutputUpdate update : updates) {
            Background background = demands.backgroundOf(update);
            if (findings.oldestFedTo(update) != Long.MAX_VALUE) {
                background.requireUpdates(update.plan.place());
            }
            progress.put(
                    update, update.progressAfter(findings.talliesOf(update), background.records(findings::spanOf)));
        }
        // The trap goes first: after a crash it may hold a record twice, but never lacks one.
        JobReport.Written trapped = report.writtenTo(updates.size());
        if (trapped.rows() > 0) {
            trap.orElseThrow()
                    .publish(new Publication(
                            lastTrapped + 1, run, trapped.parts(), false, new Progress(DateRange.ALL, List.of())));
        }
        var results = new TreeMap<Integer, BatchResult.OutputResult>();
        for (int output : readersFirst()) {
            OutputUpdate update = updates.get(output);
            results.put(
                    output,
                    update.publish(
                            run,
                            requireNonNull(progress.get(update)),
                            demands.backgroundOf(update),
                            findings.talliesOf(update),
                            report.writtenTo(output)));
        }
        return Optional.of(
                new BatchResult(List.copyOf(results.values()), trapped.rows(), report.counters(), report.jobs()));
    }

    /** A store that a crash left ahead of those that read its totals could not serve them. One left behind can. */
    private List<Integer> readersFirst() {
        List<Store<?, ?>> feedersFirst = plan.junctions().all().stream()
                .<Store<?, ?>>map(Junction::store)
                .toList();
        return IntStream.range(0, updates.size())
                .boxed()
                .sorted(Comparator.comparingInt(output -> {
                    int place = updates.get(output)
                            .plan
                            .sum()
                            .map(sum -> feedersFirst.indexOf(sum.store()))
                            .orElse(-1);
                    return place < 0 ? 0 : feedersFirst.size() - place;
                }))
                .toList();
    }

    private void cleanUp(String run) throws IOException {
        for (OutputUpdate update : updates) {
            update.target().cleanUp(run);
        }
        if (trap.isPresent()) {
            trap.get().cleanUp(run);
        }
    }
}
