package dev.tallybird.internal.table;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * A table's entries, end to end in one array in the order of their arrival. An entry is known by its offset, and holds
 * its sum's state, its tag, its key's length, and its key padded with zeros to whole words.
 */
final class Entries {
    static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final VarHandle SORTABLE_WORDS =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final int TAG = 8;
    private static final int KEY_LENGTH = 16;
    static final int KEY = 24;
    /** No entry has offset 0, so that 0 can mean none. */
    static final int FIRST = 8;

    private byte[] bytes = new byte[1024];
    private int end = FIRST;
    private int count;

    static int padded(int length) {
        return (length + 7) & ~7;
    }

    int append(byte[] paddedKey, int keyOffset, int keyLength, long tag) {
        int entry = end;
        int width = padded(keyLength);
        end += KEY + width;
        if (end > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(end, (int) Math.min(2L * bytes.length, Integer.MAX_VALUE - 16)));
        }
        WORDS.set(bytes, entry + TAG, tag);
        WORDS.set(bytes, entry + KEY_LENGTH, (long) keyLength);
        System.arraycopy(paddedKey, keyOffset, bytes, entry + KEY, width);
        count++;
        return entry;
    }

    boolean matches(int entry, byte[] paddedKey, int keyOffset, int keyLength, long tag) {
        if (keyLength(entry) != keyLength || tag(entry) != tag) {
            return false;
        }
        if (keyLength <= Long.BYTES) {
            return keyLength == 0 || (long) WORDS.get(bytes, entry + KEY) == (long) WORDS.get(paddedKey, keyOffset);
        }
        return Arrays.equals(bytes, entry + KEY, entry + KEY + keyLength, paddedKey, keyOffset, keyOffset + keyLength);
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
        return (int) (long) WORDS.get(bytes, entry + KEY_LENGTH);
    }

    /** The eight key bytes from {@code position}, as a number that sorts, unsigned, as they do. */
    long keyWord(int entry, int position) {
        return (long) SORTABLE_WORDS.get(bytes, entry + KEY + position);
    }

    byte[] copyKey(int entry) {
        return Arrays.copyOfRange(bytes, entry + KEY, entry + KEY + keyLength(entry));
    }

    /** Reads both ends of a short entry, to bring it into the cache. */
    int touch(int entry) {
        return bytes[entry] + bytes[entry + KEY - 1 + Long.BYTES];
    }

    /** Every entry, in the order of arrival. */
    int[] list() {
        var all = new int[count];
        for (int i = 0, entry = FIRST; i < count; i++) {
            all[i] = entry;
            entry += KEY + padded(keyLength(entry));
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
