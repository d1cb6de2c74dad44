package dev.tallybird.internal.plan;

import dev.tallybird.PlanException;
import dev.tallybird.TallybirdException;
import dev.tallybird.internal.carry.Carrier;
import dev.tallybird.option.MonoidIsCommutative;
import dev.tallybird.option.Option;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Node;
import dev.tallybird.producer.Operation;
import dev.tallybird.producer.Tail;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.Source;
import dev.tallybird.store.Store;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A job as steps, sources and outputs. A platform asks it for options and adds what it finds wrong, then calls {@link
 * #requireNoProblems}, so that the user sees every problem at once.
 */
public final class Plan {
    private final Graph graph;
    private final List<Step> steps = new ArrayList<>();
    private final List<List<Node>> nodesOfStep = new ArrayList<>();
    private final Set<String> problems = new LinkedHashSet<>();
    private final List<Origin> origins;
    private final List<Output> outputs;
    private final OptionResolver options;

    public Plan(Tail tail, Options options) {
        this.graph = new Graph(tail.node());
        this.options = new OptionResolver(graph, options, problems::add);
        flatten();
        this.origins = identifySources();
        this.outputs = groupOutputs();
        steps.forEach(this::checkCarriable);
    }

    /** Every step, at the index of its id. */
    public List<Step> steps() {
        return Collections.unmodifiableList(steps);
    }

    public List<Origin> origins() {
        return origins;
    }

    public List<Output> outputs() {
        return outputs;
    }

    /** The steps in {@code ends} and all that feed them, in order. */
    public List<Step> upstreamOf(List<Step> ends) {
        Set<Integer> ids = Reachability.from(
                ends.stream().map(Step::id).toList(), id -> steps.get(id).inputs());
        return ids.stream().sorted().map(steps::get).toList();
    }

    /** The steps on any path from {@code origin} to one of {@code ends}, in order. Empty if there is no such path. */
    public List<Step> between(Origin origin, List<Step> ends) {
        var reached = new HashSet<Integer>();
        var path = new ArrayList<Step>();
        for (Step step : upstreamOf(ends)) {
            if (step.id() == origin.step().id() || step.inputs().stream().anyMatch(reached::contains)) {
                reached.add(step.id());
                path.add(step);
            }
        }
        return path;
    }

    /** An option for all the operators that follow a source. */
    public <O extends Option> Resolved<O> option(Origin origin, O builtIn) {
        return options.resolve(
                nodesOf(List.of(origin.step())), node -> true, origin.step().label(), builtIn);
    }

    /** An option for the operators between a source and one output. */
    public <O extends Option> Resolved<O> option(Origin origin, Output output, O builtIn) {
        List<Node> ends = nodesOf(output.steps());
        var onPath = new HashSet<>(Reachability.from(ends, Graph::flowingInputsOf));
        onPath.addAll(Reachability.from(ends, graph::consumersOf));
        return options.resolve(
                nodesOf(List.of(origin.step())), onPath::contains, origin.step().label(), builtIn);
    }

    /** An option for an output itself. */
    public <O extends Option> Resolved<O> option(Output output, O builtIn) {
        return options.resolve(nodesOf(output.steps()), node -> true, output.label(), builtIn);
    }

    /** Whether the order in which values reach an output does not matter. */
    public Resolved<MonoidIsCommutative> commutes(Output.ToStore output) {
        return option(
                output,
                new MonoidIsCommutative(output.store().schema().semigroup().isCommutative()));
    }

    /** A line for each option that was set and that the platform has not asked for. */
    public List<String> unusedOptions(Set<Class<? extends Option>> platformOptions) {
        return options.unused().stream()
                .map(setting -> setting
                        + (platformOptions.contains(setting.option().getClass())
                                ? " has no effect: no task takes its value from there"
                                : " belongs to another platform"))
                .toList();
    }

    /** Adds a problem for each connector that lacks one of {@code needed}, and returns whether none does. */
    public boolean check(Capability... needed) {
        boolean offered = true;
        for (Step step : steps) {
            for (Capability capability : needed) {
                Optional<String> missing = capability.missingFrom(step.operation());
                missing.ifPresent(problem -> addProblem(step, problem));
                offered &= missing.isEmpty();
            }
        }
        return offered;
    }

    private void addProblem(Step step, String problem) {
        problems.add(step.label() + ": " + problem);
    }

    /** Throws a {@link PlanException} if anything was found wrong. */
    public void requireNoProblems() {
        if (!problems.isEmpty()) {
            throw new PlanException(problems);
        }
    }

    private List<Node> nodesOf(List<Step> some) {
        return some.stream()
                .flatMap(step -> nodesOfStep.get(step.id()).stream())
                .toList();
    }

    private void flatten() {
        Map<Node, String> names = graph.nearestNames();
        var emitter = new HashMap<Node, Integer>();
        var readerOfSource = new IdentityHashMap<Source<?>, Integer>();
        for (Node node : graph.inputsFirst()) {
            Operation operation = node.operation();
            List<Integer> inputs =
                    Graph.flowingInputsOf(node).stream().map(emitter::get).toList();
            if (operation instanceof Operation.Name
                    || operation instanceof Operation.Also
                    || operation instanceof Operation.All) {
                emitter.put(node, inputs.get(0));
                continue;
            }
            int id = operation instanceof Operation.Read<?> read
                    ? readerOfSource.computeIfAbsent(read.source(), source -> steps.size())
                    : steps.size();
            if (id == steps.size()) {
                String name = names.get(node);
                String label = operation.kind() + " #" + (id + 1) + (name == null ? "" : " in '" + name + "'");
                steps.add(new Step(id, label, operation, inputs));
                nodesOfStep.add(new ArrayList<>());
            }
            nodesOfStep.get(id).add(node);
            emitter.put(node, id);
        }
    }

    private List<Origin> identifySources() {
        List<Step> reads = steps.stream()
                .filter(step -> step.operation() instanceof Operation.Read)
                .toList();
        var found = new LinkedHashMap<String, Origin>();
        for (Step step : reads) {
            Source<?> source = ((Operation.Read<?>) step.operation()).source();
            String wanted = source.id().orElse(reads.size() == 1 ? "source" : source.describe());
            if (source.id().isPresent() && found.containsKey(wanted)) {
                addProblem(step, "another source has the id '" + wanted + "'");
            }
            String id = wanted;
            for (int twin = 2; found.containsKey(id); twin++) {
                id = wanted + " (" + twin + ")";
            }
            found.put(id, new Origin(id, source, step));
        }
        return List.copyOf(found.values());
    }

    private List<Output> groupOutputs() {
        var stores = new LinkedHashMap<Store<?, ?>, List<Step>>();
        var sinks = new LinkedHashMap<Sink<?>, List<Step>>();
        for (Step step : steps) {
            if (step.operation() instanceof Operation.Sum<?, ?, ?> sum) {
                stores.computeIfAbsent(sum.store(), store -> new ArrayList<>()).add(step);
            } else if (step.operation() instanceof Operation.Write<?> write) {
                sinks.computeIfAbsent(write.sink(), sink -> new ArrayList<>()).add(step);
            }
        }
        var grouped = new ArrayList<Output>();
        var places = new HashSet<Object>();
        stores.forEach((store, writers) -> {
            grouped.add(new Output.ToStore(store, List.copyOf(writers)));
            store.offlineLayer().ifPresent(layer -> claim(places, layer, layer.describe(), writers.get(0)));
            store.onlineLayer().ifPresent(layer -> claim(places, layer, layer.describe(), writers.get(0)));
        });
        sinks.forEach((sink, writers) -> {
            grouped.add(new Output.ToSink(sink, List.copyOf(writers)));
            claim(places, sink.describe(), sink.describe(), writers.get(0));
        });
        return List.copyOf(grouped);
    }

    /** Two outputs in one place would each take the other's progress for their own. */
    private void claim(Set<Object> places, Object place, String description, Step writer) {
        if (!places.add(place)) {
            addProblem(
                    writer,
                    "a different store or sink is also at " + description + "; use one object for both, or two places");
        }
    }

    private void checkCarriable(Step step) {
        try {
            Carrier.unpack(Carrier.pack(step.operation()), Operation.class);
        } catch (TallybirdException e) {
            addProblem(step, TallybirdException.describe(e));
        }
    }
}
