package dev.tallybird.algebra;

import java.util.Arrays;

/** The memory of an accumulator whose sums each take a fixed number of longs. A state is the index of the first. */
final class Words {
    private long[] words = new long[8];
    private int used;

    int allocate(int count) {
        int first = used;
        used = Math.addExact(used, count);
        if (used > words.length) {
            words = Arrays.copyOf(words, Math.max(used, 2 * words.length));
        }
        return first;
    }

    long get(long index) {
        return words[(int) index];
    }

    void set(long index, long word) {
        words[(int) index] = word;
    }

    double getDouble(long index) {
        return Double.longBitsToDouble(get(index));
    }

    void setDouble(long index, double value) {
        set(index, Double.doubleToRawLongBits(value));
    }

    long footprint() {
        // An array that doubles may be half empty.
        return 2L * Long.BYTES * used;
    }

    void clear() {
        used = 0;
    }
}
