package dev.tallybird.batch;

import dev.tallybird.batch.internal.Stage;
import dev.tallybird.internal.plan.Junction;
import dev.tallybird.internal.plan.Origin;
import dev.tallybird.internal.plan.Output;
import dev.tallybird.internal.plan.Plan;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.producer.Operation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Cuts a job into stages at its shuffles, and gives each shuffle the earliest MapReduce job that it can be in.
 *
 * <p>Destinations are numbered: the outputs, the trap, each join against a timeline, and each source's deal.
 */
final class Stages {
    private final Plan plan;
    private final BatchOptions options;
    private final Map<Step, Integer> destinationOfStep = new HashMap<>();
    private final List<Stage> ofSources = new ArrayList<>();
    private final SortedMap<Integer, Stage> afterShuffles = new TreeMap<>();
    private final Map<Integer, Integer> rounds = new HashMap<>();

    Stages(Plan plan, BatchOptions options, Predicate<BatchOptions.TableJoin> isShuffled) {
        this.plan = plan;
        this.options = options;
        for (int i = 0; i < plan.outputs().size(); i++) {
            Output output = plan.outputs().get(i);
            for (Step step : junctionAt(i).map(Junction::ports).orElse(output.steps())) {
                destinationOfStep.put(step, i);
            }
        }
        List<Integer> shuffled = IntStream.range(0, options.tables.size())
                .filter(table -> isShuffled.test(options.tables.get(table)))
                .boxed()
                .toList();
        shuffled.forEach(
                table -> destinationOfStep.put(options.tables.get(table).step(), ofTable(table)));
        shuffled.forEach(table -> afterShuffles.put(
                ofTable(table), stageAfter(List.of(options.tables.get(table).step()), -1)));
        for (int i = 0; i < plan.outputs().size(); i++) {
            if (junctionAt(i).isPresent()) {
                afterShuffles.put(i, stageAfter(junctionAt(i).get().entries(), i));
            }
        }
        for (int i = 0; i < plan.origins().size(); i++) {
            ofSources.add(stageOf(plan.origins().get(i), ofDeal(i)));
        }
        assignRounds();
    }

    int ofTrap() {
        return plan.outputs().size();
    }

    int ofTable(int table) {
        return ofTrap() + 1 + table;
    }

    int ofDeal(int origin) {
        return ofTable(options.tables.size()) + origin;
    }

    /** The mappers' stage for each source. */
    List<Stage> ofSources() {
        return ofSources;
    }

    /** The stage that a destination's reducers run, if they run one. */
    Optional<Stage> after(int destination) {
        return Optional.ofNullable(afterShuffles.get(destination));
    }

    /** The job whose reducers serve a destination, or 0 if nothing is shuffled to it. */
    int roundOf(int destination) {
        return rounds.getOrDefault(destination, 0);
    }

    Optional<Junction> junctionAt(int output) {
        return plan.outputs().get(output) instanceof Output.ToStore store
                ? plan.junctions().at(store.store())
                : Optional.empty();
    }

    private Stage stageOf(Origin origin, int deal) {
        Stage operators = stageAfter(List.of(origin.step()), -1);
        if (options.shardsOf(origin).value().tasks() == 0) {
            return operators;
        }
        afterShuffles.put(deal, operators);
        var dealing = new Step(
                plan.steps().size(),
                "the shuffle after " + origin.step().label(),
                new Operation.Merge(),
                List.of(origin.step().id()));
        return withTrap(
                operators.entries(),
                List.of(dealing),
                List.of(new Stage.Exit(deal, List.of(dealing), outputsBehind(origin.step()), 0)));
    }

    /** {@code own} is the store that the stage follows, which takes a loop's deltas without a shuffle. */
    private Stage stageAfter(List<Step> entries, int own) {
        List<Step> steps = plan.dataflow()
                .stageAfter(
                        entries,
                        step -> destinationOfStep.containsKey(step) && !(step.operation() instanceof Operation.Write));
        var exits = new ArrayList<Stage.Exit>();
        var writers = new TreeMap<Integer, List<Step>>();
        for (Step step : steps) {
            int destination = destinationOfStep.getOrDefault(step, own);
            if (destination != own && step.operation() instanceof Operation.LeftJoin) {
                exits.add(new Stage.Exit(destination, List.of(step), outputsBehind(step), 0));
            } else if (destination != own) {
                writers.computeIfAbsent(destination, unused -> new ArrayList<>())
                        .add(step);
            }
        }
        writers.forEach((output, ends) -> exits.add(new Stage.Exit(
                output,
                ends,
                List.of(output),
                plan.outputs().get(output) instanceof Output.ToStore store
                        ? options.cacheSize(entries, store).value().keys()
                        : 0)));
        return withTrap(entries, steps, exits);
    }

    private Stage withTrap(List<Step> entries, List<Step> steps, List<Stage.Exit> exits) {
        List<Step> trap = plan.trap().map(Output::steps).orElse(List.of());
        return new Stage(
                entries,
                Stream.concat(steps.stream(), trap.stream()).toList(),
                Stream.concat(exits.stream(), trap.stream().map(step -> new Stage.Exit(ofTrap(), trap, List.of(), 0)))
                        .toList());
    }

    /** The sinks and first stores that a step's values reach. A store's needs take in those of the outputs after it. */
    private List<Integer> outputsBehind(Step step) {
        return plan.dataflow().stageAfter(List.of(step), later -> later.operation() instanceof Operation.Sum).stream()
                .filter(later ->
                        later.operation() instanceof Operation.Sum || later.operation() instanceof Operation.Write)
                .map(destinationOfStep::get)
                .distinct()
                .toList();
    }

    private void assignRounds() {
        record Placed(Stage stage, int round) {}
        var pending = new ArrayDeque<Placed>();
        ofSources.forEach(stage -> pending.add(new Placed(stage, 0)));
        while (!pending.isEmpty()) {
            Placed placed = pending.remove();
            for (Stage.Exit exit : placed.stage().exits()) {
                int destination = exit.destination();
                boolean isSink = destination == ofTrap()
                        || (destination < ofTrap() && plan.outputs().get(destination) instanceof Output.ToSink);
                if (!isSink && roundOf(destination) <= placed.round()) {
                    rounds.put(destination, placed.round() + 1);
                    after(destination).ifPresent(next -> pending.add(new Placed(next, placed.round() + 1)));
                }
            }
        }
    }
}
