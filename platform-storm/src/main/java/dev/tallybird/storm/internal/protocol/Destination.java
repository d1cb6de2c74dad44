package dev.tallybird.storm.internal.protocol;

import static java.util.Objects.requireNonNull;

import dev.tallybird.internal.plan.Junction;
import dev.tallybird.store.Store;
import dev.tallybird.target.OnlineTarget;
import dev.tallybird.target.Outbox;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where summers commit. An intake has the label, address, store and junction of the store that it serves.
 *
 * @param output the label of the store or sink
 * @param store null for a sink or the trap
 * @param junction null unless the job reads the store's running totals
 * @param after the stage that a junction's summers run
 */
public record Destination(
        Kind kind,
        String output,
        Address address,
        OnlineTarget target,
        @Nullable Store<?, ?> store,
        @Nullable Junction junction,
        JobSpec.Stage after,
        Tuning tuning)
        implements Serializable {

    public Outbox outbox() {
        Store<?, ?> owner = requireNonNull(store);
        return owner.onlineLayer().orElseThrow().outbox(owner.schema());
    }

    /** The partitions of {@link #outbox} that this destination's shards append to. */
    public List<String> outboxPartitions() {
        return kind == Kind.INTAKE
                ? List.of(Outbox.INTAKE)
                : IntStream.range(0, target.shards())
                        .mapToObj(Outbox::partitionOf)
                        .toList();
    }

    /** What a destination is. */
    public enum Kind {
        STORE,
        INTAKE,
        SINK,
        TRAP
    }

    /**
     * The options of a destination's summers.
     *
     * @param flushMillis negative to leave it to the flow's window
     */
    public record Tuning(int tasks, int cacheSize, int flushMillis) implements Serializable {}
}
