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

    /** Whether any key can be both at one of {@code count} places and at one of {@code otherCount}. */
    public static boolean overlap(int place, int count, int otherPlace, int otherCount) {
        // A place is one of equal stretches of the hashes.
        return (long) place * otherCount < (otherPlace + 1L) * count
                && (long) otherPlace * count < (place + 1L) * otherCount;
    }
}
