package dev.tallybird.internal.plan;

import dev.tallybird.producer.Operation;
import dev.tallybird.service.Service;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.Source;
import dev.tallybird.store.Store;
import java.util.Optional;

/** Something that a platform needs of a job's sources, services, stores or sinks. */
public enum Capability {
    ARCHIVE,
    LOG,
    HISTORY,
    ANY_LOOKUP,
    BATCH_OUTPUT,
    ONLINE_OUTPUT;

    /** Says what is missing, if this concerns the operation and its connector does not offer it. */
    Optional<String> missingFrom(Operation operation) {
        if (operation instanceof Operation.Read<?> read) {
            return missingFrom(read.source());
        } else if (operation instanceof Operation.LeftJoin<?, ?> join) {
            return missingFrom(join.service());
        } else if (operation instanceof Operation.Sum<?, ?, ?> sum) {
            return missingFrom(sum.store());
        } else if (operation instanceof Operation.Write<?> write) {
            return missingFrom(write.sink());
        }
        return operation instanceof Operation.Trap trap ? missingFrom(trap.sink()) : Optional.empty();
    }

    private Optional<String> missingFrom(Source<?> source) {
        if (this == ARCHIVE && source.archive().isEmpty()) {
            return Optional.of(source.describe() + " cannot be read by time range");
        }
        return when(this == LOG && source.log().isEmpty(), source.describe() + " cannot be replayed from a position");
    }

    private Optional<String> missingFrom(Service<?, ?> service) {
        if (service.timeline().isPresent()) {
            Source<?> updates = service.timeline().get().source();
            // A topology can do without a log, and read the updates once.
            return this == LOG && updates.archive().isPresent() ? Optional.empty() : missingFrom(updates);
        }
        if (service.history().isPresent()) {
            return Optional.empty();
        }
        if (this == HISTORY) {
            return Optional.of(service.describe() + " keeps no history, so it cannot answer as of an event's time");
        }
        return when(this == ANY_LOOKUP && service.present().isEmpty(), service.describe() + " offers no lookup");
    }

    private Optional<String> missingFrom(Store<?, ?> store) {
        String label = "store '" + store.schema().name() + "'";
        return when(this == BATCH_OUTPUT && store.offlineLayer().isEmpty(), label + " has no offline layer")
                .or(() -> when(this == ONLINE_OUTPUT && store.onlineLayer().isEmpty(), label + " has no online layer"))
                .or(() -> when(
                        this == ONLINE_OUTPUT
                                && store.schema().expires()
                                && store.offlineLayer().isEmpty(),
                        label + " gives up old keys as its offline layer advances, but has none"));
    }

    private Optional<String> missingFrom(Sink<?> sink) {
        String label = "sink " + sink.describe();
        return when(this == BATCH_OUTPUT && sink.batchTarget().isEmpty(), label + " cannot be written by a batch run")
                .or(() -> when(
                        this == ONLINE_OUTPUT && sink.onlineTarget().isEmpty(),
                        label + " cannot be written by a topology"));
    }

    private static Optional<String> when(boolean missing, String problem) {
        return missing ? Optional.of(problem) : Optional.empty();
    }
}
