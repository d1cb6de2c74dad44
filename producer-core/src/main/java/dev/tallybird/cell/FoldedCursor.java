package dev.tallybird.cell;

import dev.tallybird.StoreSchema;
import dev.tallybird.SumException;
import dev.tallybird.algebra.Accumulator;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;

/** Adds up neighbouring cells that belong together, earlier on the left. A cell that stands alone is never decoded. */
public final class FoldedCursor extends CellCursor {
    private final CellCursor cells;
    private final StoreSchema<?, ?> schema;
    private final boolean keepsTags;
    private final Accumulator<?> accumulator;
    private final ByteWriter key = new ByteWriter();
    private final ByteWriter value = new ByteWriter();
    private final ByteReader reader = new ByteReader();
    private boolean started;
    private boolean hasMore;

    private FoldedCursor(CellCursor cells, StoreSchema<?, ?> schema, boolean keepsTags) {
        this.cells = cells;
        this.schema = schema;
        this.keepsTags = keepsTags;
        this.accumulator = schema.semigroup().newAccumulator();
    }

    /** One cell for each key, tagged 0. Closing the result closes {@code inOrder}. */
    public static CellCursor byKey(CellCursor inOrder, StoreSchema<?, ?> schema) {
        return new FoldedCursor(inOrder, schema, false);
    }

    /** One cell for each key and tag. Closing the result closes {@code inOrder}. */
    public static CellCursor byKeyAndTag(CellCursor inOrder, StoreSchema<?, ?> schema) {
        return new FoldedCursor(inOrder, schema, true);
    }

    /**
     * {@inheritDoc}
     *
     * @throws SumException if the semigroup throws
     */
    @Override
    public boolean advance() {
        if (!started) {
            started = true;
            hasMore = cells.advance();
        }
        if (!hasMore) {
            return false;
        }
        key.clear();
        key.writeBytes(cells.keyArray(), cells.keyOffset(), cells.keyLength());
        value.clear();
        value.writeBytes(cells.valueArray(), cells.valueOffset(), cells.valueLength());
        setTag(keepsTags ? cells.tag() : 0);
        if (nextBelongs()) {
            foldRest();
        }
        setKey(key.array(), 0, key.size());
        setValue(value.array(), 0, value.size());
        return true;
    }

    @Override
    public void close() {
        cells.close();
    }

    private boolean nextBelongs() {
        hasMore = cells.advance();
        return hasMore
                && cells.keyLength() == key.size()
                && (!keepsTags || cells.tag() == tag())
                && cells.compareKey(key.array(), 0, key.size()) == 0;
    }

    private void foldRest() {
        long state = accumulator.startEncoded(reader.reset(value.array(), 0, value.size()));
        do {
            try {
                state = accumulator.addEncoded(state, cells.value(reader));
            } catch (RuntimeException e) {
                throw new SumException(schema, key.toByteArray(), e);
            }
        } while (nextBelongs());
        value.clear();
        accumulator.write(state, value);
        accumulator.clear();
    }
}
