package dev.tallybird.files;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Finds where records end, eight bytes at a time. */
final class Framing {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private Framing() {}

    /** The index of the CR or LF that ends the record at {@code start}, or {@code limit} if there is none. */
    static int recordEnd(byte[] bytes, int start, int limit, Dialect dialect) {
        return dialect.isLines() ? find(bytes, start, limit, '\n', '\r', '\r') : rowEnd(bytes, start, limit, dialect);
    }

    /** As in the CSV parser, a quote opens only at the start of a field, or straight after the quote that it doubles. */
    private static int rowEnd(byte[] bytes, int start, int limit, Dialect dialect) {
        int next = start;
        int reopensAt = start;
        while (true) {
            int found = find(bytes, next, limit, '\n', '\r', '"');
            if (found == limit || bytes[found] != '"') {
                return found;
            }
            if (found == reopensAt || followsSeparator(bytes, start, found, dialect)) {
                found = find(bytes, found + 1, limit, '"', '"', '"');
                if (found == limit) {
                    return limit;
                }
                reopensAt = found + 1;
            }
            next = found + 1;
        }
    }

    private static boolean followsSeparator(byte[] bytes, int start, int index, Dialect dialect) {
        int before = index - 1;
        while (dialect.padded() && before > start && bytes[before] == ' ' && bytes[before] != dialect.separator()) {
            before--;
        }
        return bytes[before] == dialect.separator();
    }

    /** Callers pass constants, so the compiler drops the test for a character that is given twice. */
    private static int find(byte[] bytes, int start, int limit, char first, char second, char third) {
        int index = start;
        while (index <= limit - Long.BYTES) {
            long word = (long) WORDS.get(bytes, index);
            long hits = hits(word, first) | hits(word, second) | hits(word, third);
            if (hits != 0) {
                return index + (Long.numberOfTrailingZeros(hits) >>> 3);
            }
            index += Long.BYTES;
        }
        while (index < limit && bytes[index] != first && bytes[index] != second && bytes[index] != third) {
            index++;
        }
        return index;
    }

    /** The lowest bit set is in the first byte that equals {@code wanted}; higher ones may be false. */
    private static long hits(long word, char wanted) {
        long difference = word ^ (ONES * wanted);
        return (difference - ONES) & ~difference & HIGH_BITS;
    }
}
