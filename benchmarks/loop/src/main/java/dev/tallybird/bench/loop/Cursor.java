package dev.tallybird.bench.loop;

import dev.tallybird.bench.workloads.Span;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.file.Path;

/** Walks over the bytes of lines shorter than 4 KiB, eight bytes at a time where it can. */
final class Cursor implements Closeable {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int CAPACITY = 1 << 18;
    private static final int LONGEST_LINE = 1 << 12;
    private static final long ONES = 0x0101010101010101L;

    final byte[] bytes = new byte[CAPACITY + Long.BYTES];
    int position;

    private final RandomAccessFile file;
    private long unread;
    private int limit;

    Cursor(Path path, Span span) throws IOException {
        file = new RandomAccessFile(path.toFile(), "r");
        file.seek(span.start());
        unread = span.length();
    }

    static long word(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    /** Whether anything is left. If so, the rest of the current line is in {@link #bytes}. */
    boolean hasLine() throws IOException {
        if (limit - position < LONGEST_LINE && unread > 0) {
            limit -= position;
            System.arraycopy(bytes, position, bytes, 0, limit);
            position = 0;
            int count = (int) Math.min(unread, CAPACITY - limit);
            file.readFully(bytes, limit, count);
            limit += count;
            unread -= count;
        }
        return position < limit;
    }

    /** Reads digits and steps over the byte that follows them. */
    long number() {
        long number = 0;
        int at = position;
        for (int digit = bytes[at++] - '0'; digit >= 0; digit = bytes[at++] - '0') {
            number = number * 10 + digit;
        }
        position = at;
        return number;
    }

    /** Moves past the next space or newline, and returns its index. */
    int passBlank() {
        for (int at = position; ; at += Long.BYTES) {
            long word = word(bytes, at);
            long found = (word - ONES * (' ' + 1)) & ~word & (ONES << 7);
            if (found != 0) {
                return passFirst(at, found);
            }
        }
    }

    /** Moves past the next occurrence of a character, and returns its index. */
    int pass(char wanted) {
        for (int at = position; ; at += Long.BYTES) {
            long word = word(bytes, at) ^ (ONES * wanted);
            long found = (word - ONES) & ~word & (ONES << 7);
            if (found != 0) {
                return passFirst(at, found);
            }
        }
    }

    private int passFirst(int at, long found) {
        position = at + Long.numberOfTrailingZeros(found) / Byte.SIZE + 1;
        return position - 1;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
