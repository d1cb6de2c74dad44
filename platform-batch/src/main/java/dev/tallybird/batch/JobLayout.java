package dev.tallybird.batch;

import dev.tallybird.batch.internal.EventTally;
import dev.tallybird.batch.internal.JobReport;
import dev.tallybird.batch.internal.JobSpec;
import dev.tallybird.batch.internal.Parallelism;
import dev.tallybird.internal.plan.Origin;
import dev.tallybird.internal.plan.Plan;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.source.Split;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Lays what the outputs need out as one MapReduce job, in which an input that several need is read once. */
final class JobLayout {
    private static final long MIN_BYTES_PER_TASK = 1 << 20;
    private static final int SPLITS_PER_TASK = 32;

    private final Plan plan;
    private final List<OutputUpdate> updates;
    private final List<Map<SourceInput, DateRange>> windows;
    private final List<SourceInput> inputs;

    JobLayout(Plan plan, List<OutputUpdate> updates) {
        this.plan = plan;
        this.updates = updates;
        this.windows = updates.stream().map(OutputUpdate::windows).toList();
        Map<SourceInput, Integer> listingOrder = new HashMap<>();
        updates.forEach(
                update -> update.inputs().forEach(input -> listingOrder.putIfAbsent(input, listingOrder.size())));
        this.inputs = windows.stream()
                .flatMap(needed -> needed.keySet().stream())
                .distinct()
                .sorted(Comparator.<SourceInput>comparingInt(
                                input -> input.origin.step().id())
                        .thenComparing(listingOrder::get))
                .toList();
    }

    boolean isEmpty() {
        return inputs.isEmpty();
    }

    JobSpec toSpec(String run, Parallelism parallelism) throws IOException {
        long bytes = inputs.stream().mapToLong(input -> input.input.size()).sum();
        int mostTasks = (int) Math.min(Integer.MAX_VALUE, 1 + bytes / MIN_BYTES_PER_TASK);
        var outputs = new ArrayList<JobSpec.Destination>();
        for (OutputUpdate update : updates) {
            Optional<JobSpec.Sum> sum = update.plan
                    .sum()
                    .map(planned -> new JobSpec.Sum(
                            planned.schema(),
                            update.plan.isOrdered(),
                            planned.reducers().isBuiltIn()
                                    ? Math.min(mostTasks, parallelism.reducersFor(bytes))
                                    : planned.reducers().value().tasks()));
            outputs.add(new JobSpec.Destination(update.target(), sum.orElse(null)));
        }
        return new JobSpec(
                run,
                plan.origins().stream().map(this::flow).toList(),
                outputs,
                assign(bytes, Math.min(mostTasks, parallelism.mappersFor(bytes))));
    }

    /** What the job found in each input that an output needed. */
    Map<SourceInput, EventTally> tallies(int output, JobReport report) {
        Map<Integer, EventTally> byInput = report.talliesOf(output);
        var tallies = new LinkedHashMap<SourceInput, EventTally>();
        for (int i = 0; i < inputs.size(); i++) {
            DateRange window = windows.get(output).get(inputs.get(i));
            if (window != null) {
                tallies.put(inputs.get(i), byInput.getOrDefault(i, new EventTally(window)));
            }
        }
        return tallies;
    }

    private JobSpec.Flow flow(Origin origin) {
        var feeds = new ArrayList<JobSpec.Feed>();
        var ends = new ArrayList<Step>();
        for (int i = 0; i < updates.size(); i++) {
            OutputPlan output = updates.get(i).plan;
            if (!plan.between(origin, output.output().steps()).isEmpty()) {
                int cacheSize = output.sum()
                        .map(sum -> sum.cacheSizes().get(origin))
                        .map(size -> size.value().keys())
                        .orElse(0);
                feeds.add(new JobSpec.Feed(
                        i, output.output().steps().stream().map(Step::id).toList(), cacheSize));
                ends.addAll(output.output().steps());
            }
        }
        return new JobSpec.Flow(plan.between(origin, ends), feeds);
    }

    /** Gives each task an equal stretch of the splits. As stretches are in order, task numbers break ties in time. */
    private List<List<JobSpec.Scan>> assign(long bytes, int taskCount) throws IOException {
        long splitSize = taskCount == 1 ? Math.max(1, bytes) : 1 + bytes / taskCount / SPLITS_PER_TASK;
        var tasks = new TreeMap<Integer, List<JobSpec.Scan>>(Map.of(0, new ArrayList<>()));
        long assigned = 0;
        for (int i = 0; i < inputs.size(); i++) {
            SourceInput input = inputs.get(i);
            // Digested before it is read, so that an edit in between shows as a change to the next run.
            input.fingerprint();
            List<DateRange> inputWindows = windows.stream()
                    .map(needed -> needed.getOrDefault(input, JobSpec.Scan.NO_TIMES))
                    .toList();
            for (Split split : input.split(splitSize)) {
                int task = (int) ((assigned + split.size() / 2.0) / (bytes + 1) * taskCount);
                tasks.computeIfAbsent(Math.min(task, taskCount - 1), number -> new ArrayList<>())
                        .add(new JobSpec.Scan(plan.origins().indexOf(input.origin), i, split, inputWindows));
                assigned += split.size();
            }
        }
        return List.copyOf(tasks.values());
    }
}
