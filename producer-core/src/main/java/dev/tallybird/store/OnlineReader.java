package dev.tallybird.store;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.KeyBounds;
import dev.tallybird.time.BatchId;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Reads an online store as it stands at each call. Thread-safe. Both reads throw {@link dev.tallybird.TallybirdException}
 * if the store has another schema.
 */
public interface OnlineReader extends Closeable {
    /** Fetches all the batches of some keys in one round trip. The snapshot has a cursor for each key, in their order. */
    Snapshot read(List<byte[]> keys) throws IOException;

    /** Reads the cells of some keys, at a cost that follows them and not the store's size. The snapshot has one cursor. */
    Snapshot scan(KeyBounds bounds) throws IOException;

    /**
     * Cells, and the state of the store when they were read.
     *
     * @param cells each in order, and tagged with batch numbers; a batch may have several cells, to be added up
     * @param trimmedTo the first batch whose cells are all there, if the store was ever trimmed
     * @param committedAt the time of the latest commit, if there was one
     */
    record Snapshot(List<CellCursor> cells, Optional<BatchId> trimmedTo, Optional<Instant> committedAt)
            implements Closeable {
        @Override
        public void close() {
            cells.forEach(CellCursor::close);
        }
    }
}
