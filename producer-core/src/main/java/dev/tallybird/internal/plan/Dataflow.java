package dev.tallybird.internal.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The ways along which values pass from step to step. Every list that it gives is in the order of the steps. */
public final class Dataflow {
    private final List<Step> steps;
    private final List<List<Step>> consumers;

    Dataflow(List<Step> steps) {
        this.steps = steps;
        this.consumers =
                Stream.<List<Step>>generate(ArrayList::new).limit(steps.size()).toList();
        steps.forEach(
                step -> step.inputs().forEach(input -> consumers.get(input).add(step)));
    }

    /** A step is there twice if it gets the values twice. */
    public List<Step> consumersOf(Step step) {
        return Collections.unmodifiableList(consumers.get(step.id()));
    }

    public List<Step> inputsOf(Step step) {
        return step.inputs().stream().map(steps::get).toList();
    }

    /** The steps in {@code ends} and all that feed them. */
    public List<Step> upstreamOf(Collection<Step> ends) {
        return inOrder(Reachability.from(ends, this::inputsOf));
    }

    /** The steps that take what {@code entries} emit, and those that follow, as far as and including the first cut on each path. */
    public List<Step> stageAfter(Collection<Step> entries, Predicate<Step> isCut) {
        List<Step> first =
                entries.stream().flatMap(entry -> consumersOf(entry).stream()).toList();
        return inOrder(Reachability.from(first, step -> isCut.test(step) ? List.of() : consumersOf(step)));
    }

    static List<Step> inOrder(Collection<Step> steps) {
        return steps.stream().sorted(Comparator.comparingInt(Step::id)).toList();
    }
}
