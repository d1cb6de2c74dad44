package dev.tallybird.storm.internal.protocol;

import dev.tallybird.source.Chunk;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Position;
import dev.tallybird.target.Outbox;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The outboxes of one destination's shards, as a log that is trimmed only as far as all its readers have durably got. */
public final class OutboxLog implements LogReader {
    private final List<String> partitions;
    private final Outbox.Reader outbox;
    private final ShardPositions readers;

    /** The positions that are released must come from {@code readers}. */
    public OutboxLog(Destination owner, ShardPositions readers) throws IOException {
        this.partitions = owner.outboxPartitions();
        this.outbox = owner.outbox().openReader();
        this.readers = readers;
    }

    @Override
    public List<String> partitions(Map<String, Position> known) {
        return partitions;
    }

    @Override
    public Optional<Chunk> read(String partition, Position from, Limit limit) throws IOException {
        return outbox.read(partition, from, limit);
    }

    @Override
    public void release(String partition, Position position) throws IOException {
        if (position.offset() > outbox.first(partition).offset()) {
            readers.sync();
            outbox.release(partition, position);
        }
    }

    @Override
    public void close() throws IOException {
        outbox.close();
    }
}
