package dev.tallybird.storm;

import static java.util.Objects.requireNonNull;

import dev.tallybird.internal.plan.Junction;
import dev.tallybird.internal.plan.Output;
import dev.tallybird.internal.plan.Plan;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.producer.Operation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says where a plan's chains of operators end, and which of their steps reach each output. */
final class Cuts {
    private final Plan plan;
    private final List<Output> outputs;
    private final Map<Step, Integer> outputOfStep = new HashMap<>();

    Cuts(Plan plan) {
        this.plan = plan;
        this.outputs =
                Stream.concat(plan.outputs().stream(), plan.trap().stream()).toList();
        for (int i = 0; i < outputs.size(); i++) {
            for (Step step : outputs.get(i).steps()) {
                outputOfStep.put(step, i);
            }
        }
        for (Junction junction : plan.junctions().all()) {
            junction.ports().forEach(port -> outputOfStep.put(port, indexOf(junction)));
        }
    }

    /** The stores, the sinks and then the trap. */
    List<Output> outputs() {
        return outputs;
    }

    int indexOf(Junction junction) {
        return outputs.indexOf(
                plan.junctions().storeReachedBy(junction.ports().get(0)).orElseThrow());
    }

    /** The steps that take what {@code entries} emit, as far as the job's stores, and the trap's step. */
    List<Step> stageAfter(List<Step> entries) {
        return Stream.concat(reachedFrom(entries).stream(), plan.trap().stream().flatMap(trap -> trap.steps().stream()))
                .toList();
    }

    /** By the index of an output, the steps of a stage that reach it. */
    SortedMap<Integer, List<Step>> endsOf(List<Step> stage) {
        return stage.stream()
                .filter(outputOfStep::containsKey)
                .collect(Collectors.groupingBy(
                        step -> requireNonNull(outputOfStep.get(step)), TreeMap::new, Collectors.toList()));
    }

    /** The steps of a stage whose input may be different when a chunk is replayed. */
    Set<Step> unrepeatableIn(List<Step> stage) {
        return new HashSet<>(
                reachedFrom(stage.stream().filter(this::mayAnswerDifferently).toList()));
    }

    /** Even a timeline that is read once may have changed by the time that a restarted job replays a chunk. */
    private boolean mayAnswerDifferently(Step step) {
        return step.operation() instanceof Operation.LeftJoin
                && !isCut(step)
                && (step.service().timeline().isPresent()
                        || step.service().history().isEmpty());
    }

    private List<Step> reachedFrom(List<Step> entries) {
        return plan.dataflow().stageAfter(entries, this::isCut);
    }

    private boolean isCut(Step step) {
        return plan.junctions().storeReachedBy(step).isPresent();
    }
}
