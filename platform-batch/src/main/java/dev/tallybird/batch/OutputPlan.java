package dev.tallybird.batch;

import dev.tallybird.StoreSchema;
import dev.tallybird.internal.plan.Origin;
import dev.tallybird.internal.plan.Output;
import dev.tallybird.internal.plan.Plan;
import dev.tallybird.internal.plan.Resolved;
import dev.tallybird.option.CacheSize;
import dev.tallybird.option.MonoidIsCommutative;
import dev.tallybird.option.Reducers;
import dev.tallybird.target.BatchTarget;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An output and its options.
 *
 * @param sum absent for a sink
 */
record OutputPlan(Output output, Optional<Sum> sum) {
    static OutputPlan of(Plan plan, Output output) {
        if (!(output instanceof Output.ToStore store)) {
            return new OutputPlan(output, Optional.empty());
        }
        var cacheSizes = new LinkedHashMap<Origin, Resolved<CacheSize>>();
        for (Origin origin : plan.origins()) {
            if (!plan.between(origin, output.steps()).isEmpty()) {
                cacheSizes.put(origin, plan.option(List.of(origin.step()), output, CacheSize.HEAP));
            }
        }
        Resolved<Reducers> reducers =
                plan.option(output, new Reducers(Runtime.getRuntime().availableProcessors()));
        return new OutputPlan(
                output, Optional.of(new Sum(store.store().schema(), plan.commutes(store), reducers, cacheSizes)));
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

    record Sum(
            StoreSchema<?, ?> schema,
            Resolved<MonoidIsCommutative> commutes,
            Resolved<Reducers> reducers,
            Map<Origin, Resolved<CacheSize>> cacheSizes) {}
}
