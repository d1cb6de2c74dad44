package dev.tallybird.codec;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;

/** A growing, reusable byte buffer that codecs write to. Not thread-safe. */
public final class ByteWriter {
    static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle UNITS = MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.BIG_ENDIAN);
    static final char ESCAPE = 1;
    static final int WIDE = 0xFF;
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
     * Writes text so that the bytes sort as {@link String#compareTo} does, and a lone surrogate survives.
     *
     * <p>ASCII takes a byte for each character, and ends with a zero. At the first other character comes the byte 0xFF, and
     * from there on every UTF-16 unit takes two bytes, the closing zero too. That is several times faster than UTF-8 for
     * such text, since no step depends on the character. Units 0 and 1 are written as 1, 1 and 1, 2.
     */
    public void writeString(String text) {
        int length = text.length();
        byte[] target = reserve(length + 1L);
        int start = size;
        for (int i = 0; i < length; i++) {
            char unit = text.charAt(i);
            if (unit <= ESCAPE || unit >= 0x80) {
                size = start + i;
                writeRest(text, i);
                return;
            }
            target[start + i] = (byte) unit;
        }
        target[start + length] = 0;
        size = start + length + 1;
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

    private void writeRest(String text, int from) {
        for (int i = from; i < text.length(); i++) {
            char unit = text.charAt(i);
            if (unit >= 0x80) {
                writeByte(WIDE);
                writeWide(text, i);
                return;
            }
            if (unit <= ESCAPE) {
                writeByte(ESCAPE);
                unit++;
            }
            writeByte(unit);
        }
        writeByte(0);
    }

    private void writeWide(String text, int from) {
        int length = text.length();
        byte[] target = reserve(4L * (length - from) + 2);
        int base = size - 2 * from;
        for (int i = from; i < length; i++) {
            char unit = text.charAt(i);
            if (unit <= ESCAPE) {
                UNITS.set(target, base + 2 * i, ESCAPE);
                base += 2;
                unit++;
            }
            UNITS.set(target, base + 2 * i, unit);
        }
        UNITS.set(target, base + 2 * length, '\0');
        size = base + 2 * length + 2;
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
