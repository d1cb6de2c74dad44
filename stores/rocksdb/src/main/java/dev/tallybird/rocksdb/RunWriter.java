package dev.tallybird.rocksdb;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteWriter;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts cells into pages. A page ends only between keys, so one seek finds all that a run has of a key. */
final class RunWriter {
    private static final int PAGE_BYTES = 8 << 10;

    private final CellCursor cells;
    private final long firstKept;
    private final ByteWriter page = new ByteWriter(1 << 10);
    private boolean hasCell;
    private long count;
    private double tagSum;

    private RunWriter(CellCursor cells, long firstKept) {
        this.cells = cells;
        this.firstKept = firstKept;
        this.hasCell = cells.advance();
    }

    /** Receives a run's pages. */
    interface Pages {
        void put(byte[] key, ByteWriter page) throws IOException;
    }

    /** Writes the cells from the batch {@code firstKept} on. Returns their run, or none if there are no such cells. */
    static List<Run> write(long id, CellCursor cells, long firstKept, Pages pages) throws IOException {
        var writer = new RunWriter(cells, firstKept);
        long bytes = 0;
        for (byte[] lastKey = writer.fillPage(); lastKey != null; lastKey = writer.fillPage()) {
            pages.put(Keys.page(id, lastKey), writer.page);
            bytes += writer.page.size();
        }
        if (writer.count == 0) {
            return List.of();
        }
        pages.put(Keys.lastPage(id), writer.page);
        // Rounding must not leave the mean below the trim, or the run would be rewritten for ever.
        long meanTag = Math.max(firstKept, (long) Math.floor(writer.tagSum / writer.count));
        return List.of(new Run(id, bytes + writer.page.size(), meanTag));
    }

    /** Fills the page anew, and returns its last key; or null if it is the run's last page. */
    private byte @Nullable [] fillPage() {
        page.clear();
        byte[] lastKey = null;
        for (; hasCell; hasCell = cells.advance()) {
            if (cells.tag() < firstKept) {
                continue;
            }
            if (lastKey != null && cells.compareKey(lastKey, 0, lastKey.length) != 0) {
                return lastKey;
            }
            cells.appendTo(page);
            count++;
            tagSum += (double) cells.tag();
            if (page.size() >= PAGE_BYTES && lastKey == null) {
                lastKey = cells.copyKey();
            }
        }
        return null;
    }
}
