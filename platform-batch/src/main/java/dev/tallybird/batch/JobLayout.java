package dev.tallybird.batch;

import static java.util.Objects.requireNonNull;

import dev.tallybird.batch.internal.JobSpec;
import dev.tallybird.batch.internal.Parallelism;
import dev.tallybird.internal.plan.Origin;
import dev.tallybird.internal.plan.Plan;
import dev.tallybird.source.Input;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Lays out what one attempt reads. An input that several outputs need is read once. */
final class JobLayout {
    private final Plan plan;
    private final List<OutputUpdate> updates;
    private final Demands demands;
    private final Map<SourceInput, Map<Integer, DateRange>> windows = new HashMap<>();
    private final Map<SourceInput, Set<DateRange>> tallied = new HashMap<>();
    private final Set<SourceInput> readFromStart = new HashSet<>();
    private final Map<SourceInput, Integer> numbers = new LinkedHashMap<>();

    JobLayout(Plan plan, List<OutputUpdate> updates, Demands demands) {
        this.plan = plan;
        this.updates = updates;
        this.demands = demands;
        for (int output = 0; output < updates.size(); output++) {
            addNeeds(output, updates.get(output));
        }
        for (OutputUpdate update : updates) {
            demands.backgroundOf(update)
                    .unknown()
                    .forEach(input -> tallied.putIfAbsent(input, new LinkedHashSet<>(List.of(JobSpec.NO_TIMES))));
        }
        if (tallied.isEmpty()) {
            return;
        }
        Map<String, List<SourceInput>> bySource = updates.stream()
                .flatMap(update -> update.inputs().stream())
                .filter(tallied::containsKey)
                .collect(Collectors.groupingBy(input -> input.source));
        plan.origins()
                .forEach(origin -> bySource.getOrDefault(origin.id(), List.of()).forEach(this::number));
        for (Table table : demands.tables) {
            for (SourceInput input : demands.inputsToRead(table)) {
                tallied.put(input, Set.of(table.basis().times()));
                number(input);
            }
        }
    }

    boolean isEmpty() {
        return numbers.isEmpty();
    }

    int numberOf(SourceInput input) {
        return requireNonNull(numbers.get(input));
    }

    DateRange anyWindowOf(SourceInput input) {
        return requireNonNull(tallied.get(input)).iterator().next();
    }

    JobSpec toSpec(String run, BatchOptions options, Parallelism parallelism) throws IOException {
        var stages = new Stages(
                plan,
                options,
                join -> demands.tables.get(options.tables.indexOf(join)).isShuffled());
        var scanned = new ArrayList<Scans.Source>();
        var needs = new ArrayList<>(List.of(needOfChanges()));
        List<String> origins = plan.origins().stream().map(Origin::id).toList();
        for (SourceInput input : numbers.keySet()) {
            // Digested before it is read, so that an edit in between shows as a change to the next run.
            if (readFromStart.contains(input) || !windows.containsKey(input)) {
                input.fingerprint();
            }
            needs.add(new JobSpec.Need(
                    input.input,
                    windows.getOrDefault(input, Map.of()),
                    List.copyOf(requireNonNull(tallied.get(input))),
                    readFromStart.contains(input)));
            if (origins.contains(input.source)) {
                scanned.add(new Scans.Source(false, origins.indexOf(input.source), numberOf(input), input));
            }
        }
        var tables = new ArrayList<JobSpec.Table>();
        for (Table table : demands.tables) {
            if (table.isShuffled()) {
                demands.inputsToRead(table)
                        .forEach(input -> scanned.add(new Scans.Source(true, tables.size(), numberOf(input), input)));
            }
            tables.add(new JobSpec.Table(
                    table.join().step(),
                    table.basis().snapshot().orElse(null),
                    table.basis().times(),
                    demands.inputsToRead(table).stream().map(this::numberOf).toList(),
                    stages.ofTable(tables.size())));
        }
        var scans = new Scans(scanned, parallelism);
        return new JobSpec(
                run,
                new Destinations(plan, options, stages, scans.reducers).of(updates, demands),
                stages.ofSources().stream().map(JobSpec.Flow::new).toList(),
                tables,
                needs,
                scans.all,
                scans.taskStarts,
                plan.trap().isPresent());
    }

    private void addNeeds(int output, OutputUpdate update) {
        update.windowsUpTo(update.limit).forEach(this::tally);
        update.windowsUpTo(demands.reachOf(update)).forEach((input, window) -> {
            tally(input, window);
            windows.computeIfAbsent(input, unused -> new HashMap<>()).put(output, window);
            if (update.isNew(input)) {
                readFromStart.add(input);
            }
        });
    }

    private JobSpec.Need needOfChanges() {
        var unseen = new HashMap<Integer, DateRange>();
        for (OutputUpdate update : updates) {
            unseen.put(unseen.size(), new DateRange(update.seenTo(), demands.reachOf(update)));
        }
        return new JobSpec.Need(new Input("changes", 0, Input.UNKNOWN_STAMP), unseen, List.of(JobSpec.NO_TIMES), false);
    }

    private void tally(SourceInput input, DateRange window) {
        tallied.computeIfAbsent(input, unused -> new LinkedHashSet<>()).add(window);
    }

    private void number(SourceInput input) {
        numbers.putIfAbsent(input, JobSpec.ANY_INPUT + 1 + numbers.size());
    }
}
