package dev.tallybird.storm;

import static java.util.Objects.requireNonNull;

import dev.tallybird.explain.Explanation;
import dev.tallybird.internal.plan.Plan;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.option.CacheSize;
import dev.tallybird.option.FlatMapParallelism;
import dev.tallybird.option.FlushInterval;
import dev.tallybird.option.MonoidIsCommutative;
import dev.tallybird.option.Option;
import dev.tallybird.option.Options;
import dev.tallybird.option.SinkParallelism;
import dev.tallybird.option.SourceParallelism;
import dev.tallybird.storm.internal.protocol.Destination;
import dev.tallybird.storm.internal.protocol.JobSpec;
import dev.tallybird.storm.internal.topology.Topologies;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Describes each spout and bolt of a topology, and the shuffles between them. */
record Explainer(JobSpec spec, Map<String, List<String>> settings) {
    private static final Set<Class<? extends Option>> OWN_OPTIONS = Set.of(
            CacheSize.class,
            FlatMapParallelism.class,
            SinkParallelism.class,
            SourceParallelism.class,
            FlushInterval.class,
            MonoidIsCommutative.class);

    Explanation explain(Plan plan, Options options) {
        var stages = new LinkedHashMap<String, Explanation.Stage>();
        for (int i = 0; i < spec.flows().size(); i++) {
            if (spec.flows().get(i).inlet() instanceof JobSpec.FromOutbox outbox) {
                stages.put(Topologies.summerId(outbox.destination()), summer(outbox.destination()));
            }
            stages.put(Topologies.spoutId(i), spout(i));
            stages.put(Topologies.flatMapId(i), flatMap(i));
        }
        for (int i = 0; i < spec.destinations().size(); i++) {
            stages.putIfAbsent(Topologies.summerId(i), summer(i));
        }
        var notes = new ArrayList<>(plan.unusedOptions(OWN_OPTIONS));
        if (options.transformsConfig()) {
            notes.add("transformConfig has the last word on the topology's settings");
        }
        return new Explanation("storm", List.copyOf(stages.values()), notes);
    }

    private Explanation.Stage spout(int index) {
        JobSpec.Flow flow = spec.flows().get(index);
        String pace =
                flow.inOrder() ? "catch up on its partitions one after another" : "read its partitions side by side";
        return flow.inlet() instanceof JobSpec.FromOutbox outbox
                ? stage(
                        Topologies.spoutId(index),
                        List.of(Topologies.summerId(outbox.destination())),
                        List.of("read the " + flow.source()))
                : stage(
                        Topologies.spoutId(index),
                        List.of(),
                        List.of(((JobSpec.FromSource) flow.inlet()).read().describe(), pace));
    }

    private Explanation.Stage flatMap(int index) {
        JobSpec.Flow flow = spec.flows().get(index);
        var work =
                new ArrayList<>(List.of("shuffle from " + Topologies.spoutId(index) + " (shuffle grouping): chunks"));
        flow.stage().steps().forEach(step -> work.add(step.describe()));
        if (flow.inlet() instanceof JobSpec.FromOutbox) {
            work.add("pass the cells on without decoding them");
        }
        return stage(Topologies.flatMapId(index), List.of(Topologies.spoutId(index)), work);
    }

    private Explanation.Stage summer(int index) {
        Destination destination = spec.destinations().get(index);
        List<String> inputs = IntStream.range(0, spec.flows().size())
                .filter(flow -> spec.flows().get(flow).feeds(index))
                .mapToObj(Topologies::flatMapId)
                .toList();
        var work = new ArrayList<String>();
        work.add("shuffle from " + String.join(", ", inputs) + " (direct grouping, "
                + (destination.target().shards() == 1 ? "to one shard" : "by the shard of each key") + "): "
                + destination.address().shape());
        if (destination.kind() == Destination.Kind.STORE && destination.junction() != null) {
            work.add("keep running totals for "
                    + destination.junction().entries().stream().map(Step::label).collect(Collectors.joining(", ")));
        }
        destination.after().steps().forEach(step -> work.add(step.describe()));
        destination
                .after()
                .feeds()
                .forEach(feed -> work.add("queue in the outbox for "
                        + spec.destinations().get(feed.destination()).output()));
        work.add("commit to " + placeOf(destination) + " (shards: "
                + destination.target().shards() + ", tasks: "
                + destination.tuning().tasks() + ")");
        return stage(Topologies.summerId(index), inputs, work);
    }

    static String placeOf(Destination destination) {
        return switch (destination.kind()) {
            case STORE ->
                destination.output() + " at "
                        + requireNonNull(destination.store())
                                .onlineLayer()
                                .orElseThrow()
                                .describe();
            case INTAKE -> "the intake of " + destination.output() + ", since a replay may get other answers";
            case SINK -> destination.output();
            case TRAP -> "the trap, " + destination.output();
        };
    }

    private Explanation.Stage stage(String id, List<String> inputs, List<String> work) {
        return new Explanation.Stage(id, inputs, work, settings.getOrDefault(id, List.of()));
    }
}
