package dev.tallybird.cell;

import dev.tallybird.codec.ByteWriter;

/** One cell at a time, which its owner writes and then shows to others. */
public final class WrittenCell extends CellCursor {
    public final ByteWriter key = new ByteWriter();
    public final ByteWriter value = new ByteWriter();

    public void begin() {
        key.clear();
        value.clear();
    }

    /** Stands on what was written since {@link #begin}. */
    public CellCursor finish(long tag) {
        setKey(key.array(), 0, key.size());
        setTag(tag);
        setValue(value.array(), 0, value.size());
        return this;
    }

    @Override
    public boolean advance() {
        return false;
    }
}
