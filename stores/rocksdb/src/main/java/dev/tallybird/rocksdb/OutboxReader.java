package dev.tallybird.rocksdb;

import dev.tallybird.TallybirdException;
import dev.tallybird.source.Chunk;
import dev.tallybird.source.Position;
import dev.tallybird.target.Outbox;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the outboxes as a log. Synchronized, as closing the database under a call would crash the process. */
final class OutboxReader implements Outbox.Reader {
    private final SharedPrimary.Lease lease;

    OutboxReader(SharedPrimary.Lease lease) {
        this.lease = lease;
    }

    @Override
    public synchronized List<String> partitions(Map<String, Position> known) {
        return List.copyOf(lease.primary().queues().keySet());
    }

    @Override
    public synchronized Position first(String partition) {
        return queue(partition).first();
    }

    @Override
    public synchronized Optional<Chunk> read(String partition, Position from, Limit limit) throws IOException {
        return queue(partition).read(from, limit);
    }

    @Override
    public synchronized void release(String partition, Position position) throws IOException {
        queue(partition).release(position);
    }

    @Override
    public synchronized void close() {
        lease.close();
    }

    private EntryQueue queue(String partition) {
        EntryQueue queue = lease.primary().queues().get(partition);
        if (queue == null) {
            throw new TallybirdException(
                    "the store at " + lease.primary().database().directory() + " has no outbox for " + partition);
        }
        return queue;
    }
}
