package dev.tallybird.storm;

import dev.tallybird.internal.plan.Junction;
import dev.tallybird.internal.plan.Origin;
import dev.tallybird.internal.plan.Output;
import dev.tallybird.internal.plan.Plan;
import dev.tallybird.internal.plan.Resolved;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.option.CacheSize;
import dev.tallybird.option.FlatMapParallelism;
import dev.tallybird.option.FlushInterval;
import dev.tallybird.option.Option;
import dev.tallybird.option.SinkParallelism;
import dev.tallybird.option.SourceParallelism;
import dev.tallybird.producer.Operation;
import dev.tallybird.service.Timeline;
import dev.tallybird.source.Log;
import dev.tallybird.store.Store;
import dev.tallybird.storm.internal.protocol.Destination;
import dev.tallybird.storm.internal.protocol.JobSpec;
import dev.tallybird.storm.internal.topology.Topologies;
import dev.tallybird.target.OnlineTarget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Divides a plan into flows and destinations, resolves the options of each, and adds what Storm cannot run to its problems. */
final class Stages {
    private static final int CORES = Math.min(1024, Runtime.getRuntime().availableProcessors());

    private final Plan plan;
    private final Cuts cuts;
    private final List<JobSpec.Flow> flows = new ArrayList<>();
    private final List<Destination> destinations = new ArrayList<>();
    private final SortedMap<Integer, Integer> intakeOfStore = new TreeMap<>();
    private final Map<String, List<String>> settings = new HashMap<>();

    Stages(Plan plan) {
        this.plan = plan;
        this.cuts = new Cuts(plan);
        // An output's destination has its index, and intakes follow.
        cuts.outputs().forEach(this::addDestination);
        plan.origins().forEach(this::addFlow);
        intakeOfStore.forEach((store, intake) ->
                addRelay("intake of joined values", intake, List.of(new JobSpec.Feed(store, List.of(), 0))));
        for (Junction junction : plan.junctions().all()) {
            int index = cuts.indexOf(junction);
            addRelay(
                    "outbox of " + destinations.get(index).address().name(),
                    index,
                    destinations.get(index).after().feeds());
        }
        plan.steps().forEach(this::checkTimeline);
    }

    JobSpec spec() {
        return new JobSpec(List.copyOf(flows), List.copyOf(destinations));
    }

    /** By the id of a spout or bolt, its options with their origins. */
    Map<String, List<String>> settings() {
        return settings;
    }

    /** For each output, that of the operators before it. */
    List<String> fingerprints() {
        return cuts.outputs().stream()
                .map(output -> Fingerprint.of(plan.dataflow().upstreamOf(output.steps())))
                .toList();
    }

    /** Adds what cannot work once the tasks are in different processes to the plan's problems. */
    void checkForWorkers() {
        for (int i = 0; i < cuts.outputs().size(); i++) {
            if (destinations.get(i).target().isEmbedded()) {
                plan.addProblem(
                        cuts.outputs().get(i).steps().get(0),
                        Explainer.placeOf(destinations.get(i))
                                + " is embedded in one process, so a cluster's workers cannot share it. Use a server, such as Redis, PostgreSQL or Kafka");
            }
        }
        for (JobSpec.Flow flow : flows) {
            if (flow.spouts() > 1
                    && flow.inlet() instanceof JobSpec.FromSource source
                    && source.log().hasSuccessivePartitions()) {
                plan.addProblem(
                        source.read(),
                        "SourceParallelism is " + flow.spouts()
                                + ", but tasks in different workers could disagree about a rotated file. Leave it at 1");
            }
        }
    }

    private void addDestination(Output output) {
        String id = Topologies.summerId(destinations.size());
        int flushMillis = (int)
                noted(id, plan.option(output, FlushInterval.ADAPTIVE)).longest().toMillis();
        if (output instanceof Output.ToSink toSink) {
            boolean isTrap = toSink.steps().get(0).operation() instanceof Operation.Trap;
            destinations.add(new Destination(
                    isTrap ? Destination.Kind.TRAP : Destination.Kind.SINK,
                    output.label(),
                    Addresses.of(output, null, cuts.outputs()),
                    toSink.sink().onlineTarget().orElseThrow(),
                    null,
                    null,
                    JobSpec.Stage.NONE,
                    new Destination.Tuning(1, 0, flushMillis)));
            return;
        }
        var toStore = (Output.ToStore) output;
        Store<?, ?> store = toStore.store();
        OnlineTarget target = store.onlineLayer().orElseThrow().target(store.schema());
        int tasks = Math.min(
                target.shards(),
                noted(id, plan.option(output, new SinkParallelism(CORES))).tasks());
        int cacheSize = noted(id, plan.option(output, CacheSize.HEAP)).keys();
        noted(id, plan.commutes(toStore));
        Junction junction = junctionAt(output);
        destinations.add(new Destination(
                Destination.Kind.STORE,
                output.label(),
                Addresses.of(output, junction, cuts.outputs()),
                target,
                store,
                junction,
                junction == null ? JobSpec.Stage.NONE : stageAfter(junction, id),
                new Destination.Tuning(tasks, cacheSize, flushMillis)));
    }

    /** Deltas that do not commute are listed, since adding them up by a finer grain than the batch would change their order. */
    private @Nullable Junction junctionAt(Output output) {
        Junction found = output instanceof Output.ToStore toStore
                ? plan.junctions().at(toStore.store()).orElse(null)
                : null;
        return found == null || commutes(output)
                ? found
                : new Junction(found.store(), found.ports(), found.entries(), found.loops(), true, found.grain());
    }

    private JobSpec.Stage stageAfter(Junction junction, String id) {
        List<Step> steps = cuts.stageAfter(junction.entries());
        SortedMap<Integer, List<Step>> ends = cuts.endsOf(steps);
        ends.remove(cuts.indexOf(junction));
        var feeds = new ArrayList<JobSpec.Feed>();
        ends.forEach((index, reaching) -> {
            Output output = cuts.outputs().get(index);
            Junction later = junctionAt(output);
            reaching.stream()
                    .filter(step -> step.operation() instanceof Operation.Sum
                            || (later != null && later.loops().contains(step)))
                    .filter(step -> !commutes(output))
                    .forEach(step -> plan.addProblem(
                            step,
                            "it follows store '" + junction.store().schema().name()
                                    + "', whose shards pass their results on in no fixed order, so on Storm the sum into "
                                    + output.label()
                                    + " must commute. If the order does not matter, set MonoidIsCommutative on it"));
            feeds.add(feed(junction.entries(), output, index, reaching, id));
        });
        return new JobSpec.Stage(steps, List.copyOf(feeds));
    }

    private void addFlow(Origin origin) {
        String id = Topologies.flatMapId(flows.size());
        int spouts = noted(Topologies.spoutId(flows.size()), plan.option(origin.step(), new SourceParallelism(1)))
                .tasks();
        int tasks = noted(id, plan.operatorOption(origin, new FlatMapParallelism(CORES)))
                .tasks();
        List<Step> entries = List.of(origin.step());
        List<Step> steps = cuts.stageAfter(entries);
        Set<Step> unrepeatable = cuts.unrepeatableIn(steps);
        var feeds = new ArrayList<JobSpec.Feed>();
        var ordered = new ArrayList<String>();
        cuts.endsOf(steps).forEach((index, reaching) -> {
            Output output = cuts.outputs().get(index);
            if (!commutes(output)) {
                ordered.add(output.label());
            }
            boolean needsIntake =
                    output instanceof Output.ToStore && reaching.stream().anyMatch(unrepeatable::contains);
            feeds.add(feed(
                    entries,
                    output,
                    needsIntake ? intakeOfStore.computeIfAbsent(index, this::addIntake) : index,
                    reaching,
                    id));
        });
        boolean inOrder = !ordered.isEmpty()
                && origin.source().log().map(Log::hasSuccessivePartitions).orElse(true);
        if (spouts > 1 && inOrder) {
            plan.addProblem(
                    origin.step(),
                    "SourceParallelism is " + spouts + ", but the sum into " + ordered.get(0)
                            + " does not commute, so one task must read the partitions in order. Leave it at 1, or set MonoidIsCommutative");
        }
        flows.add(new JobSpec.Flow(
                origin.id(),
                new JobSpec.FromSource(origin.step()),
                new JobSpec.Stage(steps, List.copyOf(feeds)),
                spouts,
                tasks,
                inOrder));
    }

    private JobSpec.Feed feed(List<Step> entries, Output output, int destination, List<Step> reaching, String id) {
        Junction junction = junctionAt(output);
        int cacheSize = 0;
        if (output instanceof Output.ToStore && (junction == null || !junction.listsRecords())) {
            Resolved<CacheSize> resolved = plan.option(entries, output, CacheSize.HEAP);
            note(id, resolved + " for " + output.label());
            cacheSize = resolved.value().keys();
        }
        return new JobSpec.Feed(destination, reaching.stream().map(Step::id).toList(), cacheSize);
    }

    private int addIntake(int store) {
        Destination served = destinations.get(store);
        // The store's own summers wait for its FlushInterval, and it must not pass twice.
        int flushMillis = Math.min(0, served.tuning().flushMillis());
        destinations.add(new Destination(
                Destination.Kind.INTAKE,
                served.output(),
                served.address(),
                served.outbox().intake(),
                served.store(),
                served.junction(),
                JobSpec.Stage.NONE,
                new Destination.Tuning(1, 0, flushMillis)));
        return destinations.size() - 1;
    }

    private void addRelay(String source, int destination, List<JobSpec.Feed> feeds) {
        if (!feeds.isEmpty()) {
            flows.add(new JobSpec.Flow(
                    source, new JobSpec.FromOutbox(destination), new JobSpec.Stage(List.of(), feeds), 1, 1, false));
        }
    }

    private void checkTimeline(Step step) {
        if (step.operation() instanceof Operation.LeftJoin
                && plan.junctions().storeReachedBy(step).isEmpty()) {
            step.service()
                    .timeline()
                    .filter(timeline -> timeline.rule() instanceof Timeline.Sum
                            && timeline.source().archive().isEmpty())
                    .ifPresent(timeline -> plan.addProblem(
                            step,
                            timeline.source().describe()
                                    + " cannot be read by time range, so it cannot be lined up with a version"));
        }
    }

    private boolean commutes(Output output) {
        return !(output instanceof Output.ToStore store)
                || plan.commutes(store).value().commutes();
    }

    private <O extends Option> O noted(String id, Resolved<O> option) {
        note(id, option.toString());
        return option.value();
    }

    private void note(String id, String setting) {
        settings.computeIfAbsent(id, unknown -> new ArrayList<>()).add(setting);
    }
}
