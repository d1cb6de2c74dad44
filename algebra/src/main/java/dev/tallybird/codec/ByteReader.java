package dev.tallybird.codec;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Reads what a {@link ByteWriter} wrote. Bytes that end early give an {@link IllegalArgumentException}. Reusable, and
 * not thread-safe.
 */
public final class ByteReader {
    private byte[] bytes;
    private int position;
    private int limit;

    public ByteReader() {
        this(new byte[0]);
    }

    public ByteReader(byte[] bytes) {
        this.bytes = bytes;
        this.limit = bytes.length;
    }

    /** Points this reader at other bytes, and returns it. */
    public ByteReader reset(byte[] source, int offset, int length) {
        bytes = source;
        position = offset;
        limit = offset + length;
        return this;
    }

    /** Reads one byte, as 0 to 255. */
    public int readByte() {
        return bytes[skip(1)] & 0xFF;
    }

    public byte[] readBytes(int length) {
        int start = skip(length);
        return Arrays.copyOfRange(bytes, start, start + length);
    }

    public long readFixedLong() {
        return (long) ByteWriter.LONGS.get(bytes, skip(Long.BYTES));
    }

    public long readLong() {
        int head = readByte();
        return head >= 0x40 && head < 0xC0 ? head - 0x80 : readWideLong(head);
    }

    /** Reads a number that counts bytes or elements still to come, and checks that so many can follow. */
    public int readCount() {
        long count = readLong();
        return (int) within(count, 0, remaining());
    }

    int readInt() {
        return (int) within(readLong(), Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    /** Checks that a number just read is one that a writer could have produced. */
    static long within(long value, long least, long most) {
        if (value < least || value > most) {
            throw damaged();
        }
        return value;
    }

    public String readString() {
        int start = position;
        int end = start;
        while (end < limit && bytes[end] >= 2) {
            end++;
        }
        if (end < limit && bytes[end] == 0) {
            position = end + 1;
            return new String(bytes, start, end - start, StandardCharsets.ISO_8859_1);
        }
        var text = new StringBuilder();
        boolean wide = false;
        for (int unit = readByte(); unit != 0; unit = readUnit(wide)) {
            if (!wide && unit == ByteWriter.WIDE) {
                wide = true;
            } else {
                text.append((char) (unit == ByteWriter.ESCAPE ? within(readUnit(wide), 1, 2) - 1 : unit));
            }
        }
        return text.toString();
    }

    /** Passes over one value, and appends its bytes to {@code out}. */
    public void copyValue(Codec<?> codec, ByteWriter out) {
        int start = position;
        codec.read(this);
        out.writeBytes(bytes, start, position - start);
    }

    /** Passes over {@code length} bytes, and returns the array index of the first. */
    public int skip(int length) {
        if (length < 0 || length > limit - position) {
            throw damaged();
        }
        position += length;
        return position - length;
    }

    public int remaining() {
        return limit - position;
    }

    private long readWideLong(int head) {
        boolean negative = head < 0x40;
        int length = negative ? 0x40 - head : head - 0xBF;
        if (length > Long.BYTES) {
            throw damaged();
        }
        int start = skip(length);
        long value = negative ? -1 : 0;
        for (int i = 0; i < length; i++) {
            value = value << 8 | (bytes[start + i] & 0xFF);
        }
        return value;
    }

    private int readUnit(boolean wide) {
        return wide ? readByte() << 8 | readByte() : readByte();
    }

    static IllegalArgumentException damaged() {
        return new IllegalArgumentException("the bytes end early, or were written by another codec");
    }
}
