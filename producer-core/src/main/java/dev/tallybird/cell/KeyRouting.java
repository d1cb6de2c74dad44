package dev.tallybird.cell;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;

/** Assigns encoded keys to shards and parts. Stored data depends on it, so it never changes. */
public final class KeyRouting {
    private static final Hasher64 HASHER = Hashing.komihash5_0();

    private KeyRouting() {}

    /** Which of {@code count} places holds {@code key}. */
    public static int placeOf(byte[] key, int count) {
        return placeOf(key, 0, key.length, count);
    }

    /** Which of {@code count} places holds the cell that {@code cell} stands on. */
    public static int placeOf(CellCursor cell, int count) {
        return placeOf(cell.keyArray(), cell.keyOffset(), cell.keyLength(), count);
    }

    /** Which of {@code count} places holds the key in a stretch of {@code array}. */
    public static int placeOf(byte[] array, int offset, int length, int count) {
        return count == 1 ? 0 : (int) (((HASHER.hashBytesToLong(array, offset, length) >>> 32) * count) >>> 32);
    }
}
