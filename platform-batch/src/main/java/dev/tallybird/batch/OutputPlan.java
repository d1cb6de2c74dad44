package dev.tallybird.batch;

import dev.tallybird.internal.plan.Junction;
import dev.tallybird.internal.plan.Origin;
import dev.tallybird.internal.plan.Output;
import dev.tallybird.internal.plan.Plan;
import dev.tallybird.internal.plan.Resolved;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.option.MonoidIsCommutative;
import dev.tallybird.option.Reducers;
import dev.tallybird.producer.Operation;
import dev.tallybird.store.Store;
import dev.tallybird.target.BatchTarget;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * An output, its options, and what it depends on.
 *
 * @param sum absent for a sink
 * @param origins the sources of its own events
 * @param joins the joins against outside services that bear on it
 * @param junctions the stores whose totals bear on it, its own included if it is in a loop
 */
record OutputPlan(Output output, Optional<Sum> sum, List<Origin> origins, List<Step> joins, List<Junction> junctions) {
    static OutputPlan of(Plan plan, Output output) {
        Set<Step> upstream = new HashSet<>(plan.dataflow().upstreamOf(output.steps()));
        List<Step> influencing = plan.junctions().influencing(output.steps());
        Set<Step> feeding = influencing.stream()
                .flatMap(step -> plan.dataflow().inputsOf(step).stream())
                .collect(Collectors.toSet());
        return new OutputPlan(
                output,
                output instanceof Output.ToStore store
                        ? Optional.of(new Sum(
                                store.store(), plan.commutes(store), plan.option(output, BatchOptions.REDUCERS)))
                        : Optional.empty(),
                plan.origins().stream()
                        .filter(origin -> upstream.contains(origin.step()))
                        .toList(),
                influencing.stream()
                        .filter(step -> step.operation() instanceof Operation.LeftJoin
                                && plan.junctions().storeReachedBy(step).isEmpty())
                        .toList(),
                plan.junctions().all().stream()
                        .filter(junction -> junction.entries().stream().anyMatch(feeding::contains))
                        .toList());
    }

    BatchTarget target() {
        return output instanceof Output.ToStore toStore
                ? toStore.store()
                        .offlineLayer()
                        .orElseThrow()
                        .target(toStore.store().schema())
                : ((Output.ToSink) output).sink().batchTarget().orElseThrow();
    }

    String place() {
        return output instanceof Output.ToStore toStore
                ? output.label() + " at "
                        + toStore.store().offlineLayer().orElseThrow().describe()
                : output.label();
    }

    /** Whether each key's values must be added in the order of their times. */
    boolean isOrdered() {
        return sum.isPresent() && !sum.get().commutes().value().commutes();
    }

    record Sum(Store<?, ?> store, Resolved<MonoidIsCommutative> commutes, Resolved<Reducers> reducers) {}
}
