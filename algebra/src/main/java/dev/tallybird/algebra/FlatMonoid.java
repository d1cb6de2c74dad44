package dev.tallybird.algebra;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;

/** A commutative monoid of a few numbers, whose running sums lie side by side in one array. */
interface FlatMonoid<T> extends Monoid<T> {
    /** The number of words that a value takes. */
    int width();

    T load(Words words, long at);

    void store(T value, Words words, long at);

    @Override
    default boolean isCommutative() {
        return true;
    }

    @Override
    default Accumulator<T> newAccumulator() {
        return new InPlace<>(this);
    }

    /** Holds no object for a sum. */
    final class InPlace<T> implements Accumulator<T> {
        private final FlatMonoid<T> monoid;
        private final Codec<T> codec;
        private final Words words = new Words();

        private InPlace(FlatMonoid<T> monoid) {
            this.monoid = monoid;
            this.codec = monoid.codec();
        }

        @Override
        public long start(T value) {
            int state = words.allocate(monoid.width());
            monoid.store(value, words, state);
            return state;
        }

        @Override
        public long add(long state, T newer) {
            monoid.store(monoid.plus(get(state), newer), words, state);
            return state;
        }

        @Override
        public long startEncoded(ByteReader value) {
            return start(codec.read(value));
        }

        @Override
        public long addEncoded(long state, ByteReader newer) {
            return add(state, codec.read(newer));
        }

        @Override
        public T get(long state) {
            return monoid.load(words, state);
        }

        @Override
        public void write(long state, ByteWriter out) {
            codec.write(get(state), out);
        }

        @Override
        public int touch(long state) {
            return (int) words.get(state);
        }

        @Override
        public long footprint() {
            return words.footprint();
        }

        @Override
        public void clear() {
            words.clear();
        }
    }
}
