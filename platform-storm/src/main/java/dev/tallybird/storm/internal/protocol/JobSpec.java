package dev.tallybird.storm.internal.protocol;

import dev.tallybird.internal.plan.Step;
import dev.tallybird.producer.Operation;
import dev.tallybird.source.Log;
import dev.tallybird.target.OnlineTarget;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/** All that a topology's tasks need to know. Each flow comes after all that feed it. */
public record JobSpec(List<Flow> flows, List<Destination> destinations) implements Serializable {
    /** Every chain of operators, in flatMap tasks and in summers. */
    public List<Stage> stages() {
        return Stream.concat(
                        flows.stream().map(Flow::stage), destinations.stream().map(Destination::after))
                .toList();
    }

    public List<OnlineTarget> targetsOf(Flow flow) {
        return flow.stage().feeds().stream()
                .map(feed -> destinations.get(feed.destination()).target())
                .toList();
    }

    /**
     * A log, and the way from it to some destinations.
     *
     * @param source the id under which the destinations know it
     * @param inOrder whether to catch up on the partitions one after another
     */
    public record Flow(String source, Inlet inlet, Stage stage, int spouts, int tasks, boolean inOrder)
            implements Serializable {
        public boolean feeds(int destination) {
            return stage.feeds().stream().anyMatch(feed -> feed.destination() == destination);
        }
    }

    /** Where a flow's chunks come from. */
    public sealed interface Inlet extends Serializable {}

    /** One of the job's sources. */
    public record FromSource(Step read) implements Inlet {
        public Log<?> log() {
            return ((Operation.Read<?>) read.operation()).source().log().orElseThrow();
        }
    }

    /** The outboxes of a destination's shards. They hold cells, so the flow's stage has no steps. */
    public record FromOutbox(int destination) implements Inlet {}

    /** Operators that run as one chain, with the trap's step if the job has one. */
    public record Stage(List<Step> steps, List<Feed> feeds) implements Serializable {
        public static final Stage NONE = new Stage(List.of(), List.of());
    }

    /** The steps through which a stage reaches a destination. */
    public record Feed(int destination, List<Integer> steps, int cacheSize) implements Serializable {}
}
