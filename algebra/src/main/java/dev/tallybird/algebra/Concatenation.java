package dev.tallybird.algebra;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

record Concatenation() implements Monoid<String> {
    @Override
    public String id() {
        return "concatenation";
    }

    @Override
    public Codec<String> codec() {
        return Codecs.string();
    }

    @Override
    public String zero() {
        return "";
    }

    @Override
    public String plus(String older, String newer) {
        return older.concat(newer);
    }

    @Override
    public Accumulator<String> newAccumulator() {
        return new InPlace();
    }

    private static final class InPlace implements Accumulator<String> {
        private static final int BYTES_PER_SUM = 48;

        private final List<StringBuilder> sums = new ArrayList<>();
        private long capacity;

        @Override
        public long start(String value) {
            sums.add(new StringBuilder(0));
            return add(sums.size() - 1L, value);
        }

        @Override
        public long add(long state, String newer) {
            StringBuilder sum = sums.get((int) state);
            capacity -= sum.capacity();
            sum.append(Objects.requireNonNull(newer));
            capacity += sum.capacity();
            return state;
        }

        @Override
        public long startEncoded(ByteReader value) {
            return start(value.readString());
        }

        @Override
        public long addEncoded(long state, ByteReader newer) {
            return add(state, newer.readString());
        }

        @Override
        public String get(long state) {
            return sums.get((int) state).toString();
        }

        @Override
        public void write(long state, ByteWriter out) {
            out.writeString(get(state));
        }

        @Override
        public long footprint() {
            return (long) BYTES_PER_SUM * sums.size() + Character.BYTES * capacity;
        }

        @Override
        public void clear() {
            sums.clear();
            capacity = 0;
        }
    }
}
