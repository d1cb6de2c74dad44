package dev.tallybird.internal.table;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * A table's entries, end to end in one array in the order of their arrival. An entry is known by its offset.
 *
 * <p>It holds a state, a tag, two lengths, and a key padded with zeros to whole words. A <em>running</em> entry's state is its
 * accumulator's. A <em>listed</em> entry has one encoded value after its key instead, and is never added to.
 */
final class Entries {
    static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final VarHandle SORTABLE_WORDS =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final int TAG = 8;
    private static final int LENGTHS = 16;
    static final int KEY = 24;
    /** No entry has offset 0, so that 0 can mean none. */
    private static final int FIRST = 8;

    static final int RUNNING = -1;
    private static final int CACHE_LINE = 64;

    private byte[] bytes = new byte[1024];
    private int end = FIRST;
    private int count;

    static int padded(int length) {
        return (length + 7) & ~7;
    }

    /** Adds a running entry, whose state the caller then sets. */
    int append(StagedKeys keys, int index) {
        return append(keys, index, RUNNING, 0);
    }

    void appendListed(StagedKeys keys, int index, byte[] value, int offset, int length) {
        int entry = append(keys, index, length, padded(length));
        System.arraycopy(value, offset, bytes, valueOffset(entry), length);
    }

    private int append(StagedKeys keys, int index, int valueLength, int valueWidth) {
        int entry = end;
        int width = padded(keys.lengths[index]);
        end += KEY + width + valueWidth;
        if (end + Long.BYTES > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(end + Long.BYTES, (int)
                    Math.min(2L * bytes.length, Integer.MAX_VALUE - 16)));
        }
        WORDS.set(bytes, entry + TAG, keys.tags[index]);
        WORDS.set(bytes, entry + LENGTHS, (long) valueLength << 32 | keys.lengths[index]);
        System.arraycopy(keys.bytes.array(), keys.offsets[index], bytes, entry + KEY, width);
        count++;
        return entry;
    }

    boolean matches(int entry, StagedKeys keys, int index) {
        int length = keys.lengths[index];
        if (keyLength(entry) != length || tag(entry) != keys.tags[index]) {
            return false;
        }
        byte[] key = keys.bytes.array();
        int offset = keys.offsets[index];
        if (length > 2 * Long.BYTES || length == 0) {
            return Arrays.equals(bytes, entry + KEY, entry + KEY + length, key, offset, offset + length);
        }
        // The first word and the last, which may be the same one: no branch on a length that varies from key to key.
        int last = padded(length) - Long.BYTES;
        long differing = ((long) WORDS.get(bytes, entry + KEY) ^ (long) WORDS.get(key, offset))
                | ((long) WORDS.get(bytes, entry + KEY + last) ^ (long) WORDS.get(key, offset + last));
        return differing == 0;
    }

    long state(int entry) {
        return (long) WORDS.get(bytes, entry);
    }

    void setState(int entry, long state) {
        WORDS.set(bytes, entry, state);
    }

    long tag(int entry) {
        return (long) WORDS.get(bytes, entry + TAG);
    }

    int keyLength(int entry) {
        return (int) (long) WORDS.get(bytes, entry + LENGTHS);
    }

    /** The length of a listed entry's value, or {@link #RUNNING}. */
    int valueLength(int entry) {
        return (int) ((long) WORDS.get(bytes, entry + LENGTHS) >> 32);
    }

    int valueOffset(int entry) {
        return entry + KEY + padded(keyLength(entry));
    }

    /** The eight key bytes from {@code position}, as a number that sorts, unsigned, as they do. */
    long keyWord(int entry, int position) {
        return (long) SORTABLE_WORDS.get(bytes, entry + KEY + position);
    }

    byte[] copyKey(int entry) {
        return Arrays.copyOfRange(bytes, entry + KEY, entry + KEY + keyLength(entry));
    }

    /** Reads from each cache line of an entry that has {@code width} bytes after its header, to bring it into the cache. */
    int touch(int entry, int width) {
        int last = Math.min(entry + KEY + width - 1, end);
        int sum = bytes[entry] + bytes[last];
        for (int at = entry + CACHE_LINE; at < last; at += CACHE_LINE) {
            sum += bytes[at];
        }
        return sum;
    }

    /** The mean of the entries' widths after their headers. */
    int meanWidth() {
        return count == 0 ? 0 : padded((end - FIRST) / count - KEY);
    }

    /** Every entry, in the order of arrival. */
    int[] list() {
        var all = new int[count];
        for (int i = 0, entry = FIRST; i < count; i++) {
            all[i] = entry;
            entry = valueOffset(entry) + padded(Math.max(0, valueLength(entry)));
        }
        return all;
    }

    byte[] array() {
        return bytes;
    }

    int count() {
        return count;
    }

    int usedBytes() {
        return end;
    }

    void clear() {
        end = FIRST;
        count = 0;
    }
}
