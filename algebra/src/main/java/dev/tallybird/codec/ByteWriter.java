package dev.tallybird.codec;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;

/** A growing, reusable byte buffer that codecs write to. Not thread-safe. */
public final class ByteWriter {
    static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle UNITS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int MAX_SIZE = Integer.MAX_VALUE - 16;

    private byte[] bytes;
    private int size;

    public ByteWriter() {
        this(64);
    }

    public ByteWriter(int capacity) {
        bytes = new byte[capacity];
    }

    public void writeByte(int value) {
        reserve(1)[size++] = (byte) value;
    }

    public void writeBytes(byte[] source) {
        writeBytes(source, 0, source.length);
    }

    public void writeBytes(byte[] source, int offset, int length) {
        System.arraycopy(source, offset, reserve(length), size, length);
        size += length;
    }

    /** Writes eight bytes, most significant first. */
    public void writeFixedLong(long value) {
        LONGS.set(reserve(Long.BYTES), size, value);
        size += Long.BYTES;
    }

    /** Writes one to nine bytes that sort as the numbers do; -64 to 63 take one. */
    public void writeLong(long value) {
        byte[] target = reserve(1 + Long.BYTES);
        if (value >= -64 && value < 64) {
            target[size++] = (byte) (0x80 + value);
            return;
        }
        int length = (71 - Long.numberOfLeadingZeros(value < 0 ? ~value : value)) >>> 3;
        target[size] = (byte) (value < 0 ? 0x40 - length : 0xBF + length);
        LONGS.set(target, size + 1, value << (64 - 8 * length));
        size += 1 + length;
    }

    /**
     * Writes text so that the bytes sort as {@link String#compareTo} does. Each UTF-16 unit is encoded as UTF-8 would
     * encode it alone, so a lone surrogate survives. A zero byte ends the text; units 0 and 1 are escaped.
     */
    public void writeString(String text) {
        int length = text.length();
        byte[] target = reserve(3L * length + Integer.BYTES);
        int start = size;
        int plain = 0;
        for (; plain < length; plain++) {
            char unit = text.charAt(plain);
            if (unit < 2 || unit >= 0x80) {
                break;
            }
            target[start + plain] = (byte) unit;
        }
        int end = plain == length ? start + length : writeUnits(text, plain, target, start + plain);
        target[end] = 0;
        size = end + 1;
    }

    public int size() {
        return size;
    }

    /** The buffer itself, whose first {@link #size} bytes are valid until the next write. */
    public byte[] array() {
        return bytes;
    }

    public byte[] toByteArray() {
        return Arrays.copyOf(bytes, size);
    }

    /** Forgets all but the first {@code newSize} bytes. */
    public void truncate(int newSize) {
        size = Objects.checkIndex(newSize, size + 1);
    }

    public void clear() {
        size = 0;
    }

    /** Chooses each unit's form with masks: in text that mixes scripts, a branch would be mispredicted half the time. */
    private static int writeUnits(String text, int from, byte[] target, int start) {
        int end = start;
        for (int i = from; i < text.length(); i++) {
            int unit = text.charAt(i);
            if (unit < 2) {
                target[end++] = 1;
                target[end++] = (byte) (unit + 1);
                continue;
            }
            int twoOrMore = (0x7F - unit) >> 31;
            int three = (0x7FF - unit) >> 31;
            int asTwo = 0x80C0 | (unit >> 6) | ((unit & 0x3F) << 8);
            int asThree = 0x8080E0 | (unit >> 12) | ((unit & 0xFC0) << 2) | ((unit & 0x3F) << 16);
            UNITS.set(target, end, (unit & ~twoOrMore) | (asTwo & twoOrMore & ~three) | (asThree & three));
            end += 1 - twoOrMore - three;
        }
        return end;
    }

    private byte[] reserve(long extra) {
        if (extra > bytes.length - size) {
            grow(size + extra);
        }
        return bytes;
    }

    private void grow(long needed) {
        if (needed > MAX_SIZE) {
            throw new IllegalArgumentException("an encoded value cannot exceed 2 GiB");
        }
        bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_SIZE, Math.max(needed, 2L * bytes.length)));
    }
}
