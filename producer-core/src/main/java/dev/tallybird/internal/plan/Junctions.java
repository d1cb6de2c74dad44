package dev.tallybird.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.tallybird.producer.Operation;
import dev.tallybird.store.Store;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds a job's junctions, and checks that they can be worked through one after another. */
public final class Junctions {
    private final Dataflow dataflow;
    private final Map<Step, Output.ToStore> storeOfPort = new HashMap<>();
    private final Map<Output.ToStore, List<Step>> ports = new LinkedHashMap<>();
    private final Map<Store<?, ?>, Junction> inOrder = new LinkedHashMap<>();

    Junctions(
            List<Step> steps,
            Dataflow dataflow,
            List<Output.ToStore> stores,
            Predicate<Output.ToStore> commutes,
            BiConsumer<Step, String> problems) {
        this.dataflow = dataflow;
        for (Output.ToStore store : stores) {
            ports.put(store, new ArrayList<>());
            store.steps().forEach(sum -> storeOfPort.put(sum, store));
        }
        for (Step step : steps) {
            if (step.operation() instanceof Operation.LeftJoin<?, ?> join) {
                join.service()
                        .store()
                        .ifPresent(read -> stores.stream()
                                .filter(written -> isSame(read, written.store()))
                                .forEach(written -> storeOfPort.put(step, written)));
            }
            if (storeOfPort.containsKey(step)) {
                portsOf(storeOf(step)).add(step);
            }
        }
        var loops = new HashMap<Output.ToStore, List<Step>>();
        stores.forEach(store -> loops.put(store, loopsOf(store, problems)));
        for (Output.ToStore store : feedersFirst(problems)) {
            if (!entriesOf(store).isEmpty()) {
                inOrder.put(store.store(), describe(store, loops, commutes));
            }
        }
    }

    /** Each after all that feed it. */
    public List<Junction> all() {
        return List.copyOf(inOrder.values());
    }

    public Optional<Junction> at(Store<?, ?> store) {
        return Optional.ofNullable(inOrder.get(store));
    }

    /** The store of the job that a step sums into or joins against. No chain of operators goes on past such a step. */
    public Optional<Output.ToStore> storeReachedBy(Step step) {
        return Optional.ofNullable(storeOfPort.get(step));
    }

    /** The steps in {@code ends}, and all whose values bear on them, directly or through a junction's totals. */
    public List<Step> influencing(Collection<Step> ends) {
        List<Step> inputs =
                ends.stream().flatMap(end -> dataflow.inputsOf(end).stream()).toList();
        var found = new HashSet<>(Reachability.from(
                inputs,
                step -> Stream.concat(
                                dataflow.inputsOf(step).stream(),
                                storeReachedBy(step).stream().flatMap(store -> store.steps().stream()))
                        .toList()));
        found.addAll(ends);
        return Dataflow.inOrder(found);
    }

    /** A job may sum into a hybrid store and look it up by one layer, or the other way round. */
    private static boolean isSame(Store<?, ?> read, Store<?, ?> written) {
        return read.equals(written)
                || (read.offlineLayer().isPresent() && read.offlineLayer().equals(written.offlineLayer()))
                || (read.onlineLayer().isPresent() && read.onlineLayer().equals(written.onlineLayer()));
    }

    private Junction describe(
            Output.ToStore store, Map<Output.ToStore, List<Step>> loops, Predicate<Output.ToStore> commutes) {
        List<Step> entries = entriesOf(store);
        Set<Step> influenced = Reachability.from(
                entries.stream()
                        .flatMap(entry -> dataflow.consumersOf(entry).stream())
                        .toList(),
                step -> Stream.concat(
                                dataflow.consumersOf(step).stream(),
                                isSum(step) ? entriesOf(storeOf(step)).stream() : Stream.empty())
                        .toList());
        List<Output.ToStore> later = influenced.stream()
                .filter(Junctions::isSum)
                .map(this::storeOf)
                .distinct()
                .toList();
        boolean orderShows = later.stream()
                .anyMatch(other -> !commutes.test(other)
                        || !requireNonNull(loops.get(other)).isEmpty());
        boolean timeShows = influenced.stream()
                .map(Step::operation)
                .anyMatch(operation -> operation instanceof Operation.WithTime
                        || operation instanceof Operation.LeftJoin
                        || operation instanceof Operation.Write);
        Grain grain = timeShows
                ? Grain.INSTANTS
                : new Grain(
                        Stream.concat(Stream.of(store), later.stream())
                                .map(Output::batcher)
                                .distinct()
                                .toList(),
                        List.of());
        return new Junction(
                store.store(),
                List.copyOf(portsOf(store)),
                entries,
                requireNonNull(loops.get(store)),
                orderShows || portsOf(store).size() > 1,
                grain);
    }

    private List<Step> loopsOf(Output.ToStore store, BiConsumer<Step, String> problems) {
        var loops = new ArrayList<Step>();
        for (Step entry : entriesOf(store)) {
            List<Step> stage = stageAfter(List.of(entry));
            List<Step> returns = stage.stream().filter(portsOf(store)::contains).toList();
            if (returns.isEmpty()) {
                continue;
            }
            if (isSum(entry) || !returns.stream().allMatch(Junctions::isSum)) {
                problems.accept(
                        entry,
                        "its results reach " + store.label()
                                + " again. Only a join's results may, and only to be summed");
                continue;
            }
            loops.add(entry);
            Set<Step> inStage = new HashSet<>(stage);
            Reachability.from(
                            returns,
                            step -> dataflow.inputsOf(step).stream()
                                    .filter(input -> inStage.contains(input) && !storeOfPort.containsKey(input))
                                    .toList())
                    .stream()
                    .filter(step -> !step.operation().keepsKeys())
                    .forEach(
                            step -> problems.accept(
                                    step,
                                    "it could change a key between the join against " + store.label()
                                            + " and the sum into it. Use only mapValues, flatMapValues and filters there, and end with sumByKey(store)"));
        }
        return List.copyOf(loops);
    }

    private List<Output.ToStore> feedersFirst(BiConsumer<Step, String> problems) {
        var fed = new HashMap<Output.ToStore, List<Output.ToStore>>();
        var feeders = new LinkedHashMap<Output.ToStore, Integer>();
        ports.keySet().forEach(store -> feeders.put(store, 0));
        for (Output.ToStore store : ports.keySet()) {
            List<Output.ToStore> next = stageAfter(entriesOf(store)).stream()
                    .flatMap(step -> storeReachedBy(step).stream())
                    .filter(other -> !other.equals(store))
                    .distinct()
                    .toList();
            fed.put(store, next);
            next.forEach(other -> feeders.merge(other, 1, Integer::sum));
        }
        var ordered = new ArrayList<Output.ToStore>();
        feeders.forEach((store, count) -> {
            if (count == 0) {
                ordered.add(store);
            }
        });
        for (int i = 0; i < ordered.size(); i++) {
            for (Output.ToStore next : requireNonNull(fed.get(ordered.get(i)))) {
                if (feeders.merge(next, -1, Integer::sum) == 0) {
                    ordered.add(next);
                }
            }
        }
        List<Output.ToStore> circle = ports.keySet().stream()
                .filter(store -> !ordered.contains(store))
                .filter(store -> Reachability.from(
                                requireNonNull(fed.get(store)), other -> requireNonNull(fed.get(other)))
                        .contains(store))
                .toList();
        if (!circle.isEmpty()) {
            problems.accept(
                    circle.get(0).steps().get(0),
                    circle.stream().map(Output::label).collect(Collectors.joining(" and "))
                            + " each wait for the other's totals. Leave one of the joins to a second job");
        }
        return ordered;
    }

    private List<Step> stageAfter(List<Step> entries) {
        return dataflow.stageAfter(entries, storeOfPort::containsKey);
    }

    private List<Step> entriesOf(Output.ToStore store) {
        return portsOf(store).stream()
                .filter(port -> !dataflow.consumersOf(port).isEmpty())
                .toList();
    }

    private List<Step> portsOf(Output.ToStore store) {
        return requireNonNull(ports.get(store));
    }

    private Output.ToStore storeOf(Step port) {
        return requireNonNull(storeOfPort.get(port));
    }

    private static boolean isSum(Step step) {
        return step.operation() instanceof Operation.Sum;
    }
}
