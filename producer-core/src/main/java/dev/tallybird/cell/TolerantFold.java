package dev.tallybird.cell;

import dev.tallybird.algebra.Accumulator;
import dev.tallybird.algebra.Semigroup;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;

/**
 * Adds up the cells of each key and tag, earlier on the left, but passes on unchanged those that the semigroup cannot add.
 * A store merges with it, so that an overflow fails only the reads of its key. A cell that stands alone is never decoded.
 */
public final class TolerantFold extends CellCursor {
    private final CellCursor cells;
    private final Semigroup<?> semigroup;
    private final ByteWriter key = new ByteWriter();
    private final ByteWriter first = new ByteWriter();
    // The values after the first, each with its length.
    private final ByteWriter others = new ByteWriter();
    private final ByteWriter sum = new ByteWriter();
    private final ByteReader apart = new ByteReader();
    private final ByteReader reader = new ByteReader();
    private Accumulator<?> accumulator;
    private boolean started;
    private boolean hasMore;

    /** Closing this closes {@code inOrder}. */
    public TolerantFold(CellCursor inOrder, Semigroup<?> semigroup) {
        this.cells = inOrder;
        this.semigroup = semigroup;
        this.accumulator = semigroup.newAccumulator();
    }

    @Override
    public boolean advance() {
        if (apart.remaining() > 0) {
            int length = apart.readCount();
            setValue(others.array(), apart.skip(length), length);
            return true;
        }
        if (!started) {
            started = true;
            hasMore = cells.advance();
        }
        if (!hasMore) {
            return false;
        }
        gather();
        ByteWriter value = others.size() > 0 && tryToAdd() ? sum : first;
        setValue(value.array(), 0, value.size());
        return true;
    }

    @Override
    public void close() {
        cells.close();
    }

    private void gather() {
        key.clear();
        key.writeBytes(cells.keyArray(), cells.keyOffset(), cells.keyLength());
        setKey(key.array(), 0, key.size());
        setTag(cells.tag());
        first.clear();
        first.writeBytes(cells.valueArray(), cells.valueOffset(), cells.valueLength());
        others.clear();
        for (hasMore = cells.advance();
                hasMore && cells.tag() == tag() && cells.compareKey(key.array(), 0, key.size()) == 0;
                hasMore = cells.advance()) {
            others.writeLong(cells.valueLength());
            others.writeBytes(cells.valueArray(), cells.valueOffset(), cells.valueLength());
        }
    }

    private boolean tryToAdd() {
        apart.reset(others.array(), 0, others.size());
        try {
            long state = accumulator.startEncoded(reader.reset(first.array(), 0, first.size()));
            while (apart.remaining() > 0) {
                int length = apart.readCount();
                state = accumulator.addEncoded(state, reader.reset(others.array(), apart.skip(length), length));
            }
            sum.clear();
            accumulator.write(state, sum);
            accumulator.clear();
            return true;
        } catch (RuntimeException e) {
            accumulator = semigroup.newAccumulator();
            apart.reset(others.array(), 0, others.size());
            return false;
        }
    }
}
