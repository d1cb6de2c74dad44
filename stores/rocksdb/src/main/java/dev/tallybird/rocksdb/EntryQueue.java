package dev.tallybird.rocksdb;

import dev.tallybird.TallybirdException;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.source.Chunk;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Position;
import dev.tallybird.target.Outbox;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** One shard's outbox. An offset counts entries, and a mark is the queue's random id. The shard's monitor guards it. */
final class EntryQueue {
    private final Database database;
    private final Shard shard;
    private final String partition;
    private final long id;
    private long start;
    private long end;
    /** The database's sequence number when the last entry had been written. */
    private volatile long appendedAt;

    EntryQueue(Database database, View view, Shard shard) throws IOException {
        this.database = database;
        this.shard = shard;
        this.partition = shard.number < 0 ? Outbox.INTAKE : Outbox.partitionOf(shard.number);
        this.appendedAt = database.sequence();
        byte[] state = view.get(Keys.queue(shard.number));
        if (state == null) {
            id = ThreadLocalRandom.current().nextLong();
        } else {
            var in = new ByteReader(state);
            id = in.readFixedLong();
            start = in.readLong();
            end = in.readLong();
        }
    }

    String partition() {
        return partition;
    }

    /** Adds an entry to {@code batch}. Once that is written, call {@link #appended}. */
    void stage(Batch batch, byte[] entry) throws IOException {
        batch.put(Keys.entry(shard.number, end), entry);
        stageState(batch, start, end + 1);
    }

    void appended() {
        end++;
        appendedAt = database.sequence();
    }

    Position first() {
        synchronized (shard) {
            return at(start);
        }
    }

    Optional<Chunk> read(Position from, LogReader.Limit limit) throws IOException {
        Optional<Chunk> chunk;
        synchronized (shard) {
            requireHolds(from);
            chunk = cut(from, limit);
        }
        if (chunk.isPresent()) {
            // Another store may keep what it makes of these entries, so a power failure must not take them back.
            database.syncTo(appendedAt);
        }
        return chunk;
    }

    void release(Position position) throws IOException {
        synchronized (shard) {
            if (position.offset() <= start) {
                return;
            }
            requireHolds(position);
            try (Batch batch = database.batch()) {
                for (long entry = start; entry < position.offset(); entry++) {
                    batch.delete(Keys.entry(shard.number, entry));
                }
                stageState(batch, position.offset(), end);
                batch.write();
            }
            start = position.offset();
        }
    }

    private void requireHolds(Position position) {
        String place = "the outbox of the store at " + database.directory() + " (" + partition + ")";
        if (position.offset() > end || !position.equals(at(position.offset()))) {
            throw new TallybirdException(place + " is not the one that an output has read " + position.offset()
                    + " entries of. Restore the store, or start the outputs after it afresh too");
        }
        if (position.offset() < start) {
            throw new TallybirdException(
                    place + " no longer holds the entries from " + position.offset() + " up to " + start);
        }
    }

    private Optional<Chunk> cut(Position from, LogReader.Limit limit) throws IOException {
        long stop = Math.min(end, limit.offset());
        long next = from.offset();
        if (next >= stop) {
            return Optional.empty();
        }
        var payload = new ByteWriter();
        try (View view = database.view()) {
            do {
                byte[] entry = view.get(Keys.entry(shard.number, next));
                if (entry == null) {
                    throw view.damaged("entry " + next + " of its outbox (" + partition + ") is missing");
                }
                payload.writeBytes(entry);
                next++;
            } while (next < stop && payload.size() < limit.bytes());
        }
        return Optional.of(new Chunk(partition, from, at(next), next == end, payload.toByteArray()));
    }

    private Position at(long offset) {
        return offset == 0 ? Position.START : new Position(offset, Long.toHexString(id));
    }

    private void stageState(Batch batch, long newStart, long newEnd) throws IOException {
        var state = new ByteWriter();
        state.writeFixedLong(id);
        state.writeLong(newStart);
        state.writeLong(newEnd);
        batch.put(Keys.queue(shard.number), state);
    }
}
