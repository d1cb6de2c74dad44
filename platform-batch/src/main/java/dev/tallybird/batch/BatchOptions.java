package dev.tallybird.batch;

import static java.util.Objects.requireNonNull;

import dev.tallybird.internal.plan.Origin;
import dev.tallybird.internal.plan.Output;
import dev.tallybird.internal.plan.Plan;
import dev.tallybird.internal.plan.Resolved;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.option.BroadcastLimit;
import dev.tallybird.option.CacheSize;
import dev.tallybird.option.FlatMapShards;
import dev.tallybird.option.MonoidIsCommutative;
import dev.tallybird.option.Option;
import dev.tallybird.option.Reducers;
import dev.tallybird.producer.Operation;
import dev.tallybird.service.Timeline;
import dev.tallybird.source.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The options of a job's sources, joins and stages. They are all resolved when it is planned, whatever shape a run then takes. */
final class BatchOptions {
    static final Set<Class<? extends Option>> TYPES = Set.of(
            CacheSize.class, MonoidIsCommutative.class, Reducers.class, FlatMapShards.class, BroadcastLimit.class);
    static final Reducers REDUCERS =
            new Reducers(Math.min(10_000, Runtime.getRuntime().availableProcessors()));

    private static final BroadcastLimit BROADCAST_LIMIT =
            new BroadcastLimit(Math.min(64L << 20, Runtime.getRuntime().maxMemory() / 64));

    /** The joins against timelines, in order. */
    final List<TableJoin> tables = new ArrayList<>();

    private final Map<Step, Resolved<FlatMapShards>> shards = new HashMap<>();
    private final Map<Map.Entry<Step, Step>, Resolved<CacheSize>> cacheSizes = new HashMap<>();

    BatchOptions(Plan plan) {
        var ids = new HashMap<String, Integer>();
        for (Step step : plan.steps()) {
            if (step.operation() instanceof Operation.LeftJoin<?, ?> join
                    && plan.junctions().storeReachedBy(step).isEmpty()
                    && join.service().timeline().isPresent()) {
                Source<?> source = join.service().timeline().get().source();
                String id = source.id().orElse(source.describe());
                tables.add(new TableJoin(
                        step,
                        "service " + id + " (" + ids.merge(id, 1, Integer::sum) + ")",
                        plan.option(step, BROADCAST_LIMIT),
                        plan.option(step, REDUCERS)));
                resolveCacheSizes(plan, List.of(step));
            }
        }
        for (Origin origin : plan.origins()) {
            shards.put(origin.step(), plan.option(origin.step(), new FlatMapShards(0)));
            resolveCacheSizes(plan, List.of(origin.step()));
        }
        plan.junctions().all().forEach(junction -> resolveCacheSizes(plan, junction.entries()));
    }

    /** A task that held a sum's deltas would hold a total for each, so they are never broadcast. */
    static boolean isAlwaysShuffled(TableJoin join) {
        return join.broadcastLimit().value().bytes() == 0 || join.timeline().rule() instanceof Timeline.Sum;
    }

    Resolved<FlatMapShards> shardsOf(Origin origin) {
        return requireNonNull(shards.get(origin.step()));
    }

    /** For the table in front of a store, in the stage after {@code entries}. */
    Resolved<CacheSize> cacheSize(List<Step> entries, Output store) {
        return requireNonNull(
                cacheSizes.get(Map.entry(entries.get(0), store.steps().get(0))));
    }

    private void resolveCacheSizes(Plan plan, List<Step> entries) {
        for (Step step : plan.dataflow()
                .stageAfter(
                        entries, each -> plan.junctions().storeReachedBy(each).isPresent())) {
            if (step.operation() instanceof Operation.Sum) {
                Output store = plan.junctions().storeReachedBy(step).orElseThrow();
                cacheSizes.computeIfAbsent(
                        Map.entry(entries.get(0), store.steps().get(0)),
                        unused -> plan.option(entries, store, CacheSize.HEAP));
            }
        }
    }

    /**
     * A join against a timeline.
     *
     * @param source the id under which outputs record the timeline's inputs
     */
    record TableJoin(Step step, String source, Resolved<BroadcastLimit> broadcastLimit, Resolved<Reducers> reducers) {
        Timeline<?, ?, ?> timeline() {
            return step.service().timeline().orElseThrow();
        }
    }
}
