package dev.tallybird.batch;

import dev.tallybird.batch.internal.EventTally;
import dev.tallybird.batch.internal.JobReport;
import dev.tallybird.batch.internal.MapReduceRunner;
import dev.tallybird.internal.plan.Plan;
import dev.tallybird.source.Input;
import dev.tallybird.target.Progress;
import dev.tallybird.time.DateRange;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;

/** One run: finds what each output needs, reads it all in one MapReduce job, and publishes. */
final class BatchRun {
    private final Plan plan;
    private final List<OutputPlan> outputs;
    private final MapReduceRunner runner;
    private final Map<Map.Entry<String, Input>, SourceInput> inputs = new HashMap<>();

    BatchRun(Plan plan, List<OutputPlan> outputs, MapReduceRunner runner) {
        this.plan = plan;
        this.outputs = outputs;
        this.runner = runner;
    }

    BatchResult run(DateRange range, long now) throws IOException {
        var pipes = new PipeFactory(plan);
        var updates = new ArrayList<OutputUpdate>();
        for (OutputPlan output : outputs) {
            updates.add(new OutputUpdate(output, range, now, pipes, this::inputsOf));
        }
        Optional<BatchResult> result = Optional.empty();
        while (result.isEmpty()) {
            String run = UUID.randomUUID().toString();
            try (Closeable unpublished = () -> cleanUp(updates, run)) {
                result = attempt(updates, run);
            }
        }
        return result.get();
    }

    /** Returns nothing if what it read showed that an output must be rebuilt. */
    private Optional<BatchResult> attempt(List<OutputUpdate> updates, String run) throws IOException {
        var layout = new JobLayout(plan, updates);
        JobReport report = layout.isEmpty()
                ? new JobReport(List.of())
                : runner.run(parallelism -> layout.toSpec(run, parallelism));
        List<Map<SourceInput, EventTally>> tallies = IntStream.range(0, updates.size())
                .mapToObj(i -> layout.tallies(i, report))
                .toList();

        boolean startOver = false;
        for (int i = 0; i < updates.size(); i++) {
            startOver |= updates.get(i).mustStartOver(tallies.get(i));
        }
        if (startOver) {
            return Optional.empty();
        }
        var progress = new ArrayList<Progress>();
        for (int i = 0; i < updates.size(); i++) {
            progress.add(updates.get(i).progressAfter(tallies.get(i)));
        }
        var results = new ArrayList<BatchResult.OutputResult>();
        for (int i = 0; i < updates.size(); i++) {
            results.add(updates.get(i).publish(run, progress.get(i), tallies.get(i), report.writtenTo(i)));
        }
        return Optional.of(new BatchResult(List.copyOf(results)));
    }

    private List<SourceInput> inputsOf(Pipe.Read read) {
        return read.files.stream()
                .map(input ->
                        inputs.computeIfAbsent(Map.entry(read.origin.id(), input), key -> new SourceInput(read, input)))
                .toList();
    }

    private static void cleanUp(List<OutputUpdate> updates, String run) throws IOException {
        for (OutputUpdate update : updates) {
            update.target().cleanUp(run);
        }
    }
}
