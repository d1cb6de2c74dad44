package dev.tallybird.rocksdb;

import dev.tallybird.source.Chunk;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Position;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the outbox as a log. Synchronized, as closing the database under a call would crash the process. */
final class OutboxReader implements LogReader {
    private final SharedPrimary.Lease lease;

    OutboxReader(SharedPrimary.Lease lease) {
        this.lease = lease;
    }

    @Override
    public List<String> partitions(Map<String, Position> known) {
        return List.of(OutboxShard.PARTITION);
    }

    @Override
    public synchronized Optional<Chunk> read(String partition, Position from, Limit limit) throws IOException {
        return lease.primary().outbox().read(from, limit);
    }

    @Override
    public synchronized void release(String partition, Position position) throws IOException {
        lease.primary().outbox().release(position.offset());
    }

    @Override
    public synchronized void close() {
        lease.close();
    }
}
