package dev.tallybird.cell;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import java.io.Closeable;
import java.util.Arrays;

/**
 * Steps through cells without making an object of each.
 *
 * <p>A <em>cell</em> is an encoded key, a tag and an encoded value. In an online store the tag is the batch number.
 * Cells are <em>in order</em> when they ascend by the key's unsigned bytes and then by tag, with the older first where
 * both are equal. The arrays returned are valid until the next {@link #advance} and must not be changed. Not
 * thread-safe.
 */
public abstract class CellCursor implements Closeable {
    private static final byte[] NOTHING = {};

    private byte[] keyArray = NOTHING;
    private int keyOffset;
    private int keyLength;
    private long tag;
    private byte[] valueArray = NOTHING;
    private int valueOffset;
    private int valueLength;

    public static CellCursor empty() {
        return new BlockCursor(NOTHING);
    }

    /**
     * Moves to the next cell, or returns false if there is none. A new cursor stands before its first cell.
     *
     * @throws java.io.UncheckedIOException if the cells cannot be fetched
     */
    public abstract boolean advance();

    public final byte[] keyArray() {
        return keyArray;
    }

    public final int keyOffset() {
        return keyOffset;
    }

    public final int keyLength() {
        return keyLength;
    }

    public final long tag() {
        return tag;
    }

    public final byte[] valueArray() {
        return valueArray;
    }

    public final int valueOffset() {
        return valueOffset;
    }

    public final int valueLength() {
        return valueLength;
    }

    public final byte[] copyKey() {
        return Arrays.copyOfRange(keyArray, keyOffset, keyOffset + keyLength);
    }

    /** Compares this cell's key with the given bytes, as cells are ordered. */
    public final int compareKey(byte[] other, int offset, int length) {
        return Arrays.compareUnsigned(keyArray, keyOffset, keyOffset + keyLength, other, offset, offset + length);
    }

    /** Points {@code reader} at this cell's value, and returns it. */
    public final ByteReader value(ByteReader reader) {
        return reader.reset(valueArray, valueOffset, valueLength);
    }

    /** Appends this cell to a block, which a {@link BlockCursor} reads. Stores keep blocks, so the layout is fixed. */
    public final void appendTo(ByteWriter block) {
        block.writeLong(keyLength);
        block.writeBytes(keyArray, keyOffset, keyLength);
        block.writeLong(tag);
        block.writeLong(valueLength);
        block.writeBytes(valueArray, valueOffset, valueLength);
    }

    @Override
    public void close() {}

    // The arrays seldom change, and storing a reference costs a collector barrier, so the setters look first.

    protected final void setKey(byte[] array, int offset, int length) {
        if (keyArray != array) {
            keyArray = array;
        }
        keyOffset = offset;
        keyLength = length;
    }

    protected final void setTag(long newTag) {
        tag = newTag;
    }

    protected final void setValue(byte[] array, int offset, int length) {
        if (valueArray != array) {
            valueArray = array;
        }
        valueOffset = offset;
        valueLength = length;
    }

    /** Makes this cursor show the cell that {@code other} stands on. */
    protected final void setCell(CellCursor other) {
        setKey(other.keyArray, other.keyOffset, other.keyLength);
        setTag(other.tag);
        setValue(other.valueArray, other.valueOffset, other.valueLength);
    }
}
