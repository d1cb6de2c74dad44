package dev.tallybird.versioned;

import dev.tallybird.cell.BlockCursor;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteWriter;
import java.io.IOException;
import java.util.Arrays;

/**
 * Looks keys up in a part, and keeps its place. Keys that ascend have each page read, checked and parsed once. Not
 * thread-safe.
 */
final class PartFinder {
    private final PartFile file;
    private final PartIndex index;
    private int page = -1;
    private byte[] block = {};
    private byte[] lastKey = {};
    // Stands on the page's first cell after lastKey, if hasCell.
    private CellCursor cells = CellCursor.empty();
    private boolean hasCell;

    PartFinder(PartFile file) throws IOException {
        this.file = file;
        this.index = file.index();
    }

    /** Appends the cells of {@code key} to {@code found}. The key must not be changed afterwards. */
    void find(byte[] key, ByteWriter found) throws IOException {
        if (Arrays.compareUnsigned(key, lastKey) <= 0 || !index.precedesPage(key, page + 1)) {
            rewindTo(index.pageOf(key));
        }
        lastKey = key;
        for (; hasCell; hasCell = cells.advance()) {
            int order = cells.compareKey(key, 0, key.length);
            if (order > 0) {
                return;
            }
            if (order == 0) {
                cells.appendTo(found);
            }
        }
    }

    private void rewindTo(int wanted) throws IOException {
        if (wanted != page) {
            block = wanted < 0 ? new byte[0] : file.page(wanted);
            page = wanted;
        }
        cells = new BlockCursor(block);
        hasCell = cells.advance();
    }
}
