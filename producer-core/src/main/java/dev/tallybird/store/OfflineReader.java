package dev.tallybird.store;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.KeyBounds;
import dev.tallybird.time.DateRange;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;

/** Reads an offline store's versions. Thread-safe. */
public interface OfflineReader extends Closeable {
    /**
     * The newest version at this moment, if there is one. It stays readable until the caller closes it.
     *
     * @throws TallybirdException if the store has another schema or is damaged
     */
    Optional<Version> newest() throws IOException;

    /** The newest of the retained versions that hold no event from {@code time} on, and that no later one has corrected. */
    default Optional<Version> newestEndingBy(long time) throws IOException {
        Optional<Version> newest = newest();
        if (newest.isPresent() && newest.get().covered().end() > time) {
            newest.get().close();
            return Optional.empty();
        }
        return newest;
    }

    /** The time before which every retained version holds all events, if there is a version. */
    OptionalLong leastRetainedEnd() throws IOException;

    /** Every key's total over some whole batches. A key has a cell in each layer that touched it. */
    interface Version extends Closeable {
        long number();

        DateRange covered();

        Instant publishedAt();

        /** The key's cells, oldest first. */
        CellCursor find(byte[] key) throws IOException;

        /** The cells of some keys, in order. The cost follows those cells, and not the version's size. */
        CellCursor scan(KeyBounds bounds) throws IOException;
    }
}
