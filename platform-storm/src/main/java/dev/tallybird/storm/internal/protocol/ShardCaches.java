package dev.tallybird.storm.internal.protocol;

import static java.util.Objects.requireNonNull;

import dev.tallybird.internal.table.TableLimits;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Makes the caches for the shards that one task owns, and holds what they share. */
public final class ShardCaches implements Closeable {
    private final Destination destination;
    private final @Nullable JunctionStage<?, ?> stage;

    public ShardCaches(JobSpec spec, Destination destination) throws IOException {
        this.destination = destination;
        this.stage = destination.kind() == Destination.Kind.STORE && destination.junction() != null
                ? new JunctionStage<>(spec, destination, requireNonNull(destination.store()))
                : null;
    }

    public ShardCache newCache(TableLimits limits) {
        return switch (destination.kind()) {
            case SINK, TRAP -> ShardCache.listing(limits.bytes());
            case INTAKE -> ShardCache.queueing(destination.address(), limits.bytes());
            case STORE ->
                stage == null
                        ? ShardCache.summing(requireNonNull(destination.store()).schema(), limits)
                        : stage.newCache(limits);
        };
    }

    @Override
    public void close() throws IOException {
        if (stage != null) {
            stage.close();
        }
    }
}
