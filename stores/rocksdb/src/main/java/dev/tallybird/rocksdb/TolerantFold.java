package dev.tallybird.rocksdb;

import dev.tallybird.StoreSchema;
import dev.tallybird.cell.BlockCursor;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.FoldedCursor;
import dev.tallybird.codec.ByteWriter;

/**
 * Adds up the cells of each key and batch, but passes on unchanged those that the semigroup cannot add, so that only
 * reads of that key fail. Slower than a plain fold, as it copies each key's cells first.
 */
final class TolerantFold extends BlockCursor {
    private final CellCursor cells;
    private final StoreSchema<?, ?> schema;
    private final ByteWriter group = new ByteWriter();
    private final ByteWriter sum = new ByteWriter();
    private boolean hasMore;

    TolerantFold(CellCursor inOrder, StoreSchema<?, ?> schema) {
        this.cells = inOrder;
        this.schema = schema;
        this.hasMore = inOrder.advance();
    }

    @Override
    protected boolean loadNextBlock() {
        if (!hasMore) {
            return false;
        }
        byte[] key = cells.copyKey();
        long tag = cells.tag();
        group.clear();
        do {
            cells.appendTo(group);
            hasMore = cells.advance();
        } while (hasMore && cells.tag() == tag && cells.compareKey(key, 0, key.length) == 0);
        ByteWriter result = tryToAdd() ? sum : group;
        load(result.array(), 0, result.size());
        return true;
    }

    private boolean tryToAdd() {
        CellCursor folded = FoldedCursor.byKeyAndTag(new BlockCursor(group.array(), 0, group.size()), schema);
        sum.clear();
        try {
            while (folded.advance()) {
                folded.appendTo(sum);
            }
            return true;
        } catch (RuntimeException e) {
            return false;
        }
    }
}
