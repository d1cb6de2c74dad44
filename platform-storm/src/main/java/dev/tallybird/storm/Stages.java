package dev.tallybird.storm;

import static java.util.Objects.requireNonNull;

import dev.tallybird.Pair;
import dev.tallybird.explain.Explanation;
import dev.tallybird.internal.plan.Origin;
import dev.tallybird.internal.plan.Output;
import dev.tallybird.internal.plan.Plan;
import dev.tallybird.internal.plan.Resolved;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.option.CacheSize;
import dev.tallybird.option.FlatMapParallelism;
import dev.tallybird.option.MonoidIsCommutative;
import dev.tallybird.option.SinkParallelism;
import dev.tallybird.producer.Operation;
import dev.tallybird.store.OnlineStore;
import dev.tallybird.store.Store;
import dev.tallybird.storm.internal.protocol.JobSpec;
import dev.tallybird.storm.internal.protocol.OutboxSource;
import dev.tallybird.storm.internal.topology.Topologies;
import dev.tallybird.target.OnlineTarget;
import dev.tallybird.target.Outbox;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Divides a plan into flows and destinations, and resolves the options of each. */
final class Stages {
    private static final String OUTBOX_SOURCE = "outbox of joined values";
    private static final int CORES = Math.min(1024, Runtime.getRuntime().availableProcessors());

    private final Plan plan;
    private final List<JobSpec.Flow> flows = new ArrayList<>();
    private final List<List<String>> flowSettings = new ArrayList<>();
    private final List<JobSpec.Destination> destinations = new ArrayList<>();
    private final List<Described> destinationTexts = new ArrayList<>();
    private final SortedMap<Integer, Integer> outboxOfDestination = new TreeMap<>();

    Stages(Plan plan) {
        this.plan = plan;
        // An output's destination has its index, and outboxes follow.
        plan.outputs().forEach(this::addDestination);
        plan.origins().forEach(this::addFlow);
        outboxOfDestination
                .keySet()
                .forEach(destination -> addRelay(
                        destination,
                        requireNonNull(destinations.get(destination).store())));
    }

    JobSpec spec() {
        return new JobSpec(List.copyOf(flows), List.copyOf(destinations));
    }

    Explanation explain() {
        var stages = new ArrayList<Explanation.Stage>();
        for (int i = 0; i < flows.size(); i++) {
            JobSpec.Flow flow = flows.get(i);
            List<String> work = flow.steps().stream().map(Step::describe).toList();
            List<String> after = flow.relayed()
                    ? List.of(Topologies.summerId(requireNonNull(
                            outboxOfDestination.get(flow.feeds().get(0).destination()))))
                    : List.of();
            String pace = flow.inOrder()
                    ? "catch up on its partitions one after another"
                    : "read its partitions side by side";
            stages.add(new Explanation.Stage(Topologies.spoutId(i), after, List.of(work.get(0), pace), List.of()));
            stages.add(new Explanation.Stage(
                    Topologies.flatMapId(i),
                    List.of(Topologies.spoutId(i)),
                    work.subList(1, work.size()),
                    flowSettings.get(i)));
        }
        for (int i = 0; i < destinations.size(); i++) {
            JobSpec.Destination destination = destinations.get(i);
            String work = "commit to " + destinationTexts.get(i).place() + " (shards: "
                    + destination.target().shards() + ", tasks: " + destination.tasks() + ")";
            stages.add(new Explanation.Stage(
                    Topologies.summerId(i),
                    flatMapsFeeding(i),
                    List.of(work),
                    destinationTexts.get(i).settings()));
        }
        return new Explanation(
                "storm",
                stages,
                plan.unusedOptions(Set.of(
                        CacheSize.class, FlatMapParallelism.class, SinkParallelism.class, MonoidIsCommutative.class)));
    }

    private List<String> flatMapsFeeding(int destination) {
        return IntStream.range(0, flows.size())
                .filter(flow -> flows.get(flow).feeds().stream().anyMatch(feed -> feed.destination() == destination))
                .mapToObj(Topologies::flatMapId)
                .toList();
    }

    private void addDestination(Output output) {
        if (output instanceof Output.ToStore toStore) {
            Store<?, ?> store = toStore.store();
            OnlineStore layer = store.onlineLayer().orElseThrow();
            OnlineTarget target = layer.target(store.schema());
            Resolved<SinkParallelism> tasks = plan.option(output, new SinkParallelism(CORES));
            Resolved<CacheSize> cacheSize = plan.option(output, CacheSize.HEAP);
            destinations.add(new JobSpec.Destination(
                    output.label(),
                    target,
                    store,
                    Math.min(target.shards(), tasks.value().tasks()),
                    cacheSize.value().keys()));
            destinationTexts.add(new Described(
                    output.label() + " at " + layer.describe(),
                    List.of(
                            tasks.toString(),
                            cacheSize.toString(),
                            plan.commutes(toStore).toString())));
        } else {
            destinations.add(new JobSpec.Destination(
                    output.label(),
                    ((Output.ToSink) output).sink().onlineTarget().orElseThrow(),
                    null,
                    1,
                    0));
            destinationTexts.add(new Described(output.label(), List.of()));
        }
    }

    private void addFlow(Origin origin) {
        Resolved<FlatMapParallelism> tasks = plan.operatorOption(origin, new FlatMapParallelism(CORES));
        var settings = new ArrayList<>(List.of(tasks.toString()));
        var feeds = new ArrayList<JobSpec.Feed>();
        var ends = new ArrayList<Step>();
        boolean inOrder = false;
        for (int i = 0; i < plan.outputs().size(); i++) {
            Output output = plan.outputs().get(i);
            List<Step> path = plan.between(origin, output.steps());
            if (path.isEmpty()) {
                continue;
            }
            ends.addAll(output.steps());
            List<Integer> steps = output.steps().stream().map(Step::id).toList();
            if (output instanceof Output.ToStore toStore) {
                Resolved<CacheSize> cacheSize = plan.option(List.of(origin.step()), output, CacheSize.HEAP);
                settings.add(cacheSize + " for " + output.label());
                inOrder |= !plan.commutes(toStore).value().commutes();
                int destination = path.stream().anyMatch(Stages::mayAnswerDifferentlyOnReplay)
                        ? outboxOfDestination.computeIfAbsent(i, this::addOutbox)
                        : i;
                feeds.add(new JobSpec.Feed(destination, steps, cacheSize.value().keys()));
            } else {
                feeds.add(new JobSpec.Feed(i, steps, 0));
            }
        }
        flows.add(new JobSpec.Flow(
                origin.id(), plan.between(origin, ends), feeds, tasks.value().tasks(), inOrder, false));
        flowSettings.add(settings);
    }

    private static boolean mayAnswerDifferentlyOnReplay(Step step) {
        return step.operation() instanceof Operation.LeftJoin<?, ?> join
                && join.service().history().isEmpty();
    }

    private int addOutbox(int storeDestination) {
        JobSpec.Destination served = destinations.get(storeDestination);
        Store<?, ?> store = requireNonNull(served.store());
        destinations.add(new JobSpec.Destination(served.output(), outboxOf(store), store, 1, served.cacheSize()));
        destinationTexts.add(new Described("the outbox of " + served.output(), List.of()));
        return destinations.size() - 1;
    }

    private <K, V> void addRelay(int storeDestination, Store<K, V> store) {
        var read = new Step(
                0, "source", new Operation.Read<>(new OutboxSource<>(outboxOf(store), store.schema())), List.of());
        var sum = new Step(
                1,
                "sumByKey",
                new Operation.Sum<Pair<K, V>, K, V>(store, (pair, out) -> out.emit(pair.key(), pair.value())),
                List.of(read.id()));
        var feed = new JobSpec.Feed(storeDestination, List.of(sum.id()), CacheSize.HEAP.keys());
        flows.add(new JobSpec.Flow(OUTBOX_SOURCE, List.of(read, sum), List.of(feed), 1, false, true));
        flowSettings.add(List.of());
    }

    private static Outbox outboxOf(Store<?, ?> store) {
        return store.onlineLayer().orElseThrow().outbox(store.schema());
    }

    private record Described(String place, List<String> settings) {}
}
