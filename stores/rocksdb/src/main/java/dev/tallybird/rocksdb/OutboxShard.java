package dev.tallybird.rocksdb;

import dev.tallybird.TallybirdException;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.source.Chunk;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Position;
import java.io.IOException;
import java.util.Optional;

/** The outbox: a commit with cells appends one entry, and an offset counts entries. */
final class OutboxShard extends Shard {
    static final String PARTITION = "outbox";
    private static final int NUMBER = -1;

    private long start;
    private long end;

    OutboxShard(Database database, View view) throws IOException {
        super(database, view, NUMBER);
        start = view.getLong(Keys.counter(Keys.Counter.OUTBOX_START)).orElse(0);
        end = view.getLong(Keys.counter(Keys.Counter.OUTBOX_END)).orElse(0);
    }

    @Override
    Runnable stage(Batch batch, CellCursor cells) throws IOException {
        var entry = new ByteWriter();
        while (cells.advance()) {
            cells.appendTo(entry);
        }
        if (entry.size() == 0) {
            return () -> {};
        }
        batch.put(Keys.entry(end), entry);
        batch.putLong(Keys.counter(Keys.Counter.OUTBOX_END), end + 1);
        return () -> end++;
    }

    synchronized Optional<Chunk> read(Position from, LogReader.Limit limit) throws IOException {
        if (from.offset() < start || from.offset() > end) {
            String lost = from.offset() < start ? from.offset() + " up to " + start : end + " up to " + from.offset();
            throw new TallybirdException(
                    "the outbox of the store at " + database.directory() + " no longer holds the entries from " + lost);
        }
        long stop = Math.min(end, limit.offset());
        long next = from.offset();
        if (next >= stop) {
            return Optional.empty();
        }
        var payload = new ByteWriter();
        try (View view = database.view()) {
            do {
                byte[] entry = view.get(Keys.entry(next));
                if (entry == null) {
                    throw view.damaged("entry " + next + " of its outbox is missing");
                }
                payload.writeBytes(entry);
                next++;
            } while (next < stop && payload.size() < limit.bytes());
        }
        return Optional.of(new Chunk(PARTITION, from, new Position(next, ""), next == end, payload.toByteArray()));
    }

    synchronized void release(long offset) throws IOException {
        long newStart = Math.min(offset, end);
        if (newStart <= start) {
            return;
        }
        try (Batch batch = database.batch()) {
            for (long entry = start; entry < newStart; entry++) {
                batch.delete(Keys.entry(entry));
            }
            batch.putLong(Keys.counter(Keys.Counter.OUTBOX_START), newStart);
            batch.write();
        }
        start = newStart;
    }
}
