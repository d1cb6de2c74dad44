package dev.tallybird.cell;

import dev.tallybird.codec.ByteReader;

/** Reads the cells that {@link CellCursor#appendTo} put in a block, or in a series of blocks. */
public class BlockCursor extends CellCursor {
    private final ByteReader reader = new ByteReader();
    private byte[] block;

    public BlockCursor(byte[] block) {
        this(block, 0, block.length);
    }

    public BlockCursor(byte[] block, int offset, int length) {
        this.block = block;
        reader.reset(block, offset, length);
    }

    /** A cursor whose blocks all come from {@link #loadNextBlock}. */
    protected BlockCursor() {
        this(new byte[0]);
    }

    @Override
    public final boolean advance() {
        while (reader.remaining() == 0) {
            if (!loadNextBlock()) {
                return false;
            }
        }
        int keyLength = reader.readCount();
        setKey(block, reader.skip(keyLength), keyLength);
        setTag(reader.readLong());
        int valueLength = reader.readCount();
        setValue(block, reader.skip(valueLength), valueLength);
        return true;
    }

    /** Called when a block is used up. An override calls {@link #load} and returns true if there is another. */
    protected boolean loadNextBlock() {
        return false;
    }

    protected final void load(byte[] nextBlock, int offset, int length) {
        block = nextBlock;
        reader.reset(nextBlock, offset, length);
    }
}
