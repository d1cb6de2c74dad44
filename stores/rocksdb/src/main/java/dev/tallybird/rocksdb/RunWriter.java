package dev.tallybird.rocksdb;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteWriter;
import java.io.IOException;
import java.util.List;

/** Cuts cells into pages. A page ends only between keys, so one seek finds all that a run has of a key. */
final class RunWriter {
    private static final int PAGE_BYTES = 8 << 10;

    private RunWriter() {}

    /** Receives a run's pages. */
    interface Pages {
        void put(byte[] key, ByteWriter page) throws IOException;
    }

    /** Writes the cells from the batch {@code firstKept} on. Returns their run, or none if there are no such cells. */
    static List<Run> write(long id, CellCursor cells, long firstKept, Pages pages) throws IOException {
        var page = new ByteWriter(1 << 10);
        byte[] closingKey = null;
        long bytes = 0;
        long count = 0;
        double tagSum = 0;
        while (cells.advance()) {
            if (cells.tag() < firstKept) {
                continue;
            }
            if (closingKey != null && cells.compareKey(closingKey, 0, closingKey.length) != 0) {
                pages.put(Keys.page(id, closingKey), page);
                bytes += page.size();
                page.clear();
                closingKey = null;
            }
            cells.appendTo(page);
            count++;
            tagSum += (double) cells.tag();
            if (page.size() >= PAGE_BYTES && closingKey == null) {
                closingKey = cells.copyKey();
            }
        }
        if (count == 0) {
            return List.of();
        }
        pages.put(Keys.lastPage(id), page);
        // Rounding must not leave the mean below the trim, or the run would be rewritten for ever.
        return List.of(new Run(id, bytes + page.size(), Math.max(firstKept, (long) Math.floor(tagSum / count))));
    }
}
