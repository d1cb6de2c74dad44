package dev.tallybird.algebra;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;

/**
 * Working space for many running sums, owned by one thread.
 *
 * <p>The caller keeps a 64-bit <em>state</em> for each sum, beside its key. A primitive sum is its own state and needs
 * no other memory; any other state points into the accumulator. Each call returns the state that replaces the one
 * passed in. Values passed in are never changed.
 */
public interface Accumulator<T> {
    /** Begins a sum that holds only {@code value}. */
    long start(T value);

    /** Adds {@code newer} on the right of a sum. */
    long add(long state, T newer);

    /** Like {@link #start}, for a value as the semigroup's codec wrote it. */
    long startEncoded(ByteReader value);

    /** Like {@link #add}, for a value as the semigroup's codec wrote it. */
    long addEncoded(long state, ByteReader newer);

    /** A sum as it stands. Later additions do not change the value returned. */
    T get(long state);

    /** Writes a sum as the semigroup's codec would. */
    void write(long state, ByteWriter out);

    /**
     * A hint that a sum is about to be used. Callers give it for many sums in a row, so an accumulator that reads a little of each
     * has their cache misses overlap.
     *
     * @return anything that depends on what was read
     */
    default int touch(long state) {
        return 0;
    }

    /** Roughly the bytes of heap that the sums hold beyond their states. */
    default long footprint() {
        return 0;
    }

    /** Ends every sum. Their states must not be used again. */
    default void clear() {}
}
