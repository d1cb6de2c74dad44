package dev.tallybird.storm.internal.protocol;

import dev.tallybird.internal.plan.Step;
import dev.tallybird.producer.Operation;
import dev.tallybird.source.Log;
import dev.tallybird.store.Store;
import dev.tallybird.target.OnlineTarget;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that a topology's tasks need to know. */
public record JobSpec(List<Flow> flows, List<Destination> destinations) implements Serializable {
    /**
     * One source, and the operators from it to the destinations.
     *
     * @param steps the first reads the source
     * @param inOrder whether to catch up on the partitions one after another
     * @param relayed whether the source is an outbox, whose events were counted on their way into it
     */
    public record Flow(String source, List<Step> steps, List<Feed> feeds, int tasks, boolean inOrder, boolean relayed)
            implements Serializable {
        public Log<?> log() {
            return ((Operation.Read<?>) steps.get(0).operation()).source().log().orElseThrow();
        }
    }

    /** The steps through which a flow reaches a destination. */
    public record Feed(int destination, List<Integer> steps, int cacheSize) implements Serializable {}

    /**
     * A store, a store's outbox, or a sink.
     *
     * @param output the label of the store or sink
     * @param store null for a sink
     */
    public record Destination(
            String output, OnlineTarget target, @Nullable Store<?, ?> store, int tasks, int cacheSize)
            implements Serializable {}
}
