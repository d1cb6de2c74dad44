package dev.tallybird.algebra;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;

/**
 * A commutative semigroup whose values fit in a state, so that it is its own accumulator.
 *
 * <p>The state of a long or int is its value, of a double its raw bits, and of a boolean 1 or 0. {@link RecordShape} relies
 * on this to add a record's primitive components without boxing them.
 */
interface WordSemigroup<T> extends Semigroup<T>, Accumulator<T> {
    long combine(long older, long newer);

    @Override
    default T plus(T older, T newer) {
        return get(add(start(older), newer));
    }

    @Override
    default Accumulator<T> newAccumulator() {
        return this;
    }

    @Override
    default long add(long state, T newer) {
        return combine(state, start(newer));
    }

    @Override
    default long startEncoded(ByteReader value) {
        return start(codec().read(value));
    }

    @Override
    default long addEncoded(long state, ByteReader newer) {
        return combine(state, startEncoded(newer));
    }

    @Override
    default void write(long state, ByteWriter out) {
        codec().write(get(state), out);
    }

    /** Keeps longs. Reads and writes them with no boxing. */
    interface OfLong extends WordSemigroup<Long> {
        @Override
        default Codec<Long> codec() {
            return Codecs.longs();
        }

        @Override
        default long start(Long value) {
            return value;
        }

        @Override
        default Long get(long state) {
            return state;
        }

        @Override
        default long startEncoded(ByteReader value) {
            return value.readLong();
        }

        @Override
        default void write(long state, ByteWriter out) {
            out.writeLong(state);
        }
    }

    /** Keeps ints. */
    interface OfInt extends WordSemigroup<Integer> {
        @Override
        default Codec<Integer> codec() {
            return Codecs.ints();
        }

        @Override
        default long start(Integer value) {
            return value;
        }

        @Override
        default Integer get(long state) {
            return (int) state;
        }
    }

    /** Keeps doubles. */
    interface OfDouble extends WordSemigroup<Double> {
        @Override
        default Codec<Double> codec() {
            return Codecs.doubles();
        }

        @Override
        default long start(Double value) {
            return Double.doubleToRawLongBits(value);
        }

        @Override
        default Double get(long state) {
            return Double.longBitsToDouble(state);
        }
    }
}
