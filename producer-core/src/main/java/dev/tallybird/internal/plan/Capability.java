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
            Source<?> source = read.source();
            if (this == ARCHIVE && source.archive().isEmpty()) {
                return Optional.of(source.describe() + " cannot be read by time range");
            } else if (this == LOG && source.log().isEmpty()) {
                return Optional.of(source.describe() + " cannot be replayed from a position");
            }
        } else if (operation instanceof Operation.LeftJoin<?, ?> join) {
            Service<?, ?> service = join.service();
            if (this == HISTORY && service.history().isEmpty()) {
                return Optional.of(service.describe() + " keeps no history, so it cannot answer as of an event's time");
            } else if (this == ANY_LOOKUP && service.preferredView().isEmpty()) {
                return Optional.of(service.describe() + " offers no lookup");
            }
        } else if (operation instanceof Operation.Sum<?, ?, ?> sum) {
            Store<?, ?> store = sum.store();
            if (this == BATCH_OUTPUT && store.offlineLayer().isEmpty()) {
                return Optional.of("store '" + store.schema().name() + "' has no offline layer");
            } else if (this == ONLINE_OUTPUT && store.onlineLayer().isEmpty()) {
                return Optional.of("store '" + store.schema().name() + "' has no online layer");
            }
        } else if (operation instanceof Operation.Write<?> write) {
            Sink<?> sink = write.sink();
            if (this == BATCH_OUTPUT && sink.batchTarget().isEmpty()) {
                return Optional.of("sink " + sink.describe() + " cannot be written by a batch run");
            } else if (this == ONLINE_OUTPUT && sink.onlineTarget().isEmpty()) {
                return Optional.of("sink " + sink.describe() + " cannot be written by a topology");
            }
        }
        return Optional.empty();
    }
}
