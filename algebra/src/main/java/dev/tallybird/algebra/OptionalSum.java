package dev.tallybird.algebra;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import java.util.Optional;

record OptionalSum<T>(Semigroup<T> values) implements Monoid<Optional<T>> {
    @Override
    public String id() {
        return "optional<" + values.id() + ">";
    }

    @Override
    public Codec<Optional<T>> codec() {
        return Codecs.optional(values.codec());
    }

    @Override
    public Optional<T> zero() {
        return Optional.empty();
    }

    @Override
    public Optional<T> plus(Optional<T> older, Optional<T> newer) {
        if (older.isEmpty() || newer.isEmpty()) {
            return older.isEmpty() ? newer : older;
        }
        return Optional.of(values.plus(older.get(), newer.get()));
    }

    @Override
    public boolean isCommutative() {
        return values.isCommutative();
    }

    @Override
    public Accumulator<Optional<T>> newAccumulator() {
        return new InPlace<>(values.newAccumulator(), new Words());
    }

    /** A present sum's state points at the inner state, which may be any long and so has no value to spare for absence. */
    private record InPlace<T>(Accumulator<T> values, Words inner) implements Accumulator<Optional<T>> {
        private static final long ABSENT = -1;

        @Override
        public long start(Optional<T> value) {
            return add(ABSENT, value);
        }

        @Override
        public long add(long state, Optional<T> newer) {
            if (newer.isEmpty()) {
                return state;
            }
            return keep(state, state == ABSENT ? values.start(newer.get()) : values.add(inner.get(state), newer.get()));
        }

        @Override
        public long startEncoded(ByteReader value) {
            return addEncoded(ABSENT, value);
        }

        @Override
        public long addEncoded(long state, ByteReader newer) {
            if (newer.readByte() == 0) {
                return state;
            }
            return keep(
                    state, state == ABSENT ? values.startEncoded(newer) : values.addEncoded(inner.get(state), newer));
        }

        @Override
        public Optional<T> get(long state) {
            return state == ABSENT ? Optional.empty() : Optional.of(values.get(inner.get(state)));
        }

        @Override
        public void write(long state, ByteWriter out) {
            out.writeByte(state == ABSENT ? 0 : 1);
            if (state != ABSENT) {
                values.write(inner.get(state), out);
            }
        }

        @Override
        public int touch(long state) {
            return state == ABSENT ? 0 : values.touch(inner.get(state));
        }

        @Override
        public long footprint() {
            return inner.footprint() + values.footprint();
        }

        @Override
        public void clear() {
            inner.clear();
            values.clear();
        }

        private long keep(long state, long innerState) {
            long index = state == ABSENT ? inner.allocate(1) : state;
            inner.set(index, innerState);
            return index;
        }
    }
}
