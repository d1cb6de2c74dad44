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
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A job as steps, sources and outputs. A platform asks it for options and adds what it finds wrong, then calls {@link
 * #requireNoProblems}, so that the user sees every problem at once.
 */
public final class Plan {
    private final Graph graph;
    private final List<Step> steps;
    private final List<List<Node>> nodesOfStep;
    private final Dataflow dataflow;
    private final Set<String> problems = new LinkedHashSet<>();
    private final Set<Object> places = new HashSet<>();
    private final List<Origin> origins;
    private final List<Output> outputs;
    private final Optional<Output.ToSink> trap;
    private final Junctions junctions;
    private final OptionResolver options;

    public Plan(Tail tail, Options options, Layer layer) {
        this.graph = new Graph(tail.node());
        this.options = new OptionResolver(graph, options, problems::add);
        var flattening = new Flattening(graph, layer);
        this.steps = List.copyOf(flattening.steps);
        this.nodesOfStep = flattening.nodesOfStep;
        this.dataflow = new Dataflow(steps);
        this.origins = identifySources();
        this.outputs = groupOutputs();
        this.trap = findTrap();
        List<Output.ToStore> stores = outputs.stream()
                .filter(Output.ToStore.class::isInstance)
                .map(Output.ToStore.class::cast)
                .toList();
        this.junctions = new Junctions(
                steps, dataflow, stores, store -> commutes(store).value().commutes(), this::addProblem);
        steps.forEach(this::checkCarriable);
    }

    /** Every step, at the index of its id. */
    public List<Step> steps() {
        return steps;
    }

    public Dataflow dataflow() {
        return dataflow;
    }

    public Junctions junctions() {
        return junctions;
    }

    public List<Origin> origins() {
        return origins;
    }

    /** The stores and then the sinks, without the trap. */
    public List<Output> outputs() {
        return outputs;
    }

    /** The sink for bad records. Its one step has no inputs, and belongs in every chain. */
    public Optional<Output.ToSink> trap() {
        return trap;
    }

    /** An option for one step. */
    public <O extends Option> Resolved<O> option(Step step, O builtIn) {
        return options.resolve(nodesOf(List.of(step)), node -> true, step.label(), builtIn);
    }

    /** An option for the operators that follow a source, as the first of them have it, or else the source. */
    public <O extends Option> Resolved<O> operatorOption(Origin origin, O builtIn) {
        Resolved<O> named = options.resolve(
                nodesOf(dataflow.consumersOf(origin.step())),
                node -> true,
                origin.step().label(),
                builtIn);
        return named.isNamed() ? named : option(origin.step(), builtIn);
    }

    /** An option for the operators between {@code entries} and an output, as the last of them have it, or else the first. */
    public <O extends Option> Resolved<O> option(List<Step> entries, Output output, O builtIn) {
        List<Node> ends = nodesOf(output.steps());
        var onPath = new HashSet<>(Reachability.from(ends, Graph::flowingInputsOf));
        onPath.addAll(Reachability.from(ends, graph::consumersOf));
        var stage = new HashSet<>(dataflow.stageAfter(
                entries, step -> junctions.storeReachedBy(step).isPresent()));
        stage.addAll(entries);
        List<Step> last = output.steps().stream()
                .flatMap(end -> dataflow.inputsOf(end).stream())
                .filter(stage::contains)
                .toList();
        String label = entries.get(0).label();
        Resolved<O> named = options.resolve(nodesOf(last), onPath::contains, label, builtIn);
        return named.isNamed() ? named : options.resolve(nodesOf(entries), onPath::contains, label, builtIn);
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
            if (step.operation() instanceof Operation.LeftJoin
                    && junctions.storeReachedBy(step).isPresent()) {
                continue;
            }
            for (Capability capability : needed) {
                Optional<String> missing = capability.missingFrom(step.operation());
                missing.ifPresent(problem -> addProblem(step, problem));
                offered &= missing.isEmpty();
            }
        }
        return offered;
    }

    public void addProblem(Step step, String problem) {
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
        stores.forEach((store, writers) -> {
            grouped.add(new Output.ToStore(store, List.copyOf(writers)));
            store.offlineLayer().ifPresent(layer -> claim(layer, layer.describe(), writers.get(0)));
            store.onlineLayer().ifPresent(layer -> claim(layer, layer.describe(), writers.get(0)));
        });
        sinks.forEach((sink, writers) -> {
            grouped.add(new Output.ToSink(sink, List.copyOf(writers)));
            claim(sink.describe(), sink.describe(), writers.get(0));
        });
        return List.copyOf(grouped);
    }

    private Optional<Output.ToSink> findTrap() {
        Output.ToSink found = null;
        for (Step step : steps) {
            if (step.operation() instanceof Operation.Trap named) {
                if (found == null) {
                    found = new Output.ToSink(named.sink(), List.of(step));
                    claim(named.sink().describe(), named.sink().describe(), step);
                } else if (!found.sink().equals(named.sink())) {
                    addProblem(step, "a job has one trap, and it is " + found.label() + " already");
                }
            }
        }
        return Optional.ofNullable(found);
    }

    /** Two outputs in one place would each take the other's progress for their own. */
    private void claim(Object place, String description, Step writer) {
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
