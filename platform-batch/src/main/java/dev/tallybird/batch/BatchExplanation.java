package dev.tallybird.batch;

import dev.tallybird.batch.internal.Stage;
import dev.tallybird.explain.Explanation;
import dev.tallybird.internal.plan.Junction;
import dev.tallybird.internal.plan.Origin;
import dev.tallybird.internal.plan.Output;
import dev.tallybird.internal.plan.Plan;
import dev.tallybird.producer.Operation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Describes the jobs of a run in which every table that may be broadcast is small enough. */
final class BatchExplanation {
    private final Plan plan;
    private final List<OutputPlan> outputs;
    private final BatchOptions options;
    private final Stages stages;
    private final Map<Integer, String> names = new LinkedHashMap<>();

    BatchExplanation(Plan plan, List<OutputPlan> outputs, BatchOptions options) {
        this.plan = plan;
        this.outputs = outputs;
        this.options = options;
        this.stages = new Stages(plan, options, BatchOptions::isAlwaysShuffled);
        IntStream.range(0, stages.ofDeal(plan.origins().size()))
                .filter(destination -> stages.roundOf(destination) > 0)
                .boxed()
                .sorted(Comparator.comparingInt(stages::roundOf))
                .forEach(destination -> names.put(destination, "reduce " + (names.size() + 1)));
    }

    Explanation explain() {
        var work = new ArrayList<String>();
        var settings = new ArrayList<String>();
        for (int i = 0; i < plan.origins().size(); i++) {
            Origin origin = plan.origins().get(i);
            work.add(origin.step().describe());
            settings.add(options.shardsOf(origin) + " for " + origin.step().label());
            describe(stages.ofSources().get(i), work, settings);
        }
        var described = new ArrayList<>(List.of(new Explanation.Stage(
                "map",
                List.of(),
                work.stream().distinct().toList(),
                settings.stream().distinct().toList())));
        names.forEach((destination, name) -> described.add(reducers(destination, name)));
        int jobs = names.keySet().stream().mapToInt(stages::roundOf).max().orElse(1);
        return new Explanation(
                "batch (" + (jobs == 1 ? "one MapReduce job" : jobs + " MapReduce jobs") + ")",
                described,
                plan.unusedOptions(BatchOptions.TYPES));
    }

    private Explanation.Stage reducers(int destination, String name) {
        var work = new ArrayList<String>();
        var settings = new ArrayList<String>();
        String shuffle = "shuffle in job " + stages.roundOf(destination) + ": ";
        if (destination < stages.ofTrap()) {
            OutputPlan output = outputs.get(destination);
            Optional<Junction> junction = stages.junctionAt(destination);
            work.add(shuffle + (output.isOrdered() || junction.isPresent() ? "by key and event time" : "by key"));
            junction.ifPresent(
                    met -> met.entries().forEach(entry -> work.add(entry.label() + ": reads the running totals")));
            work.add("publish " + output.place());
            output.sum()
                    .ifPresent(sum -> settings.addAll(
                            List.of(sum.reducers().toString(), sum.commutes().toString())));
        } else if (destination < stages.ofDeal(0)) {
            BatchOptions.TableJoin table = options.tables.get(destination - stages.ofTable(0));
            work.add(shuffle + "by key and event time, with the updates of "
                    + table.step().service().describe());
            settings.add(table.reducers().toString());
        } else {
            work.add(shuffle + "deals out the events of "
                    + plan.origins().get(destination - stages.ofDeal(0)).step().label());
        }
        stages.after(destination).ifPresent(stage -> describe(stage, work, settings));
        return new Explanation.Stage(name, feedersOf(destination), work, settings);
    }

    private void describe(Stage stage, List<String> work, List<String> settings) {
        stage.steps().forEach(step -> work.add(step.describe()));
        for (BatchOptions.TableJoin table : options.tables) {
            if (stage.steps().contains(table.step())) {
                settings.add(table.broadcastLimit() + " for " + table.step().label()
                        + "; a larger table is shuffled, with " + table.reducers());
            }
        }
        for (Stage.Exit exit : stage.exits()) {
            if (exit.steps().get(0).operation() instanceof Operation.Sum) {
                Output store = plan.outputs().get(exit.destination());
                settings.add(options.cacheSize(stage.entries(), store) + " from "
                        + stage.entries().get(0).label() + " to " + store.label());
            }
        }
    }

    private List<String> feedersOf(int destination) {
        Predicate<Stage> feeds = stage -> stage.exits().stream().anyMatch(exit -> exit.destination() == destination);
        return Stream.concat(
                        stages.ofSources().stream().filter(feeds).limit(1).map(stage -> "map"),
                        names.keySet().stream()
                                .filter(other ->
                                        stages.after(other).filter(feeds).isPresent())
                                .map(names::get))
                .toList();
    }
}
