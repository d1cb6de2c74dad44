package dev.tallybird.algebra;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

record ListSum<T>(Codec<List<T>> codec) implements Monoid<List<T>> {
    @Override
    public String id() {
        return "list";
    }

    @Override
    public List<T> zero() {
        return List.of();
    }

    @Override
    public List<T> plus(List<T> older, List<T> newer) {
        return Stream.concat(older.stream(), newer.stream()).toList();
    }

    @Override
    public Accumulator<List<T>> newAccumulator() {
        return new InPlace<>(codec);
    }

    /** Keeps each sum encoded. Two encoded lists join by dropping the byte that ends the first. */
    private static final class InPlace<T> implements Accumulator<List<T>> {
        private static final int BYTES_PER_SUM = 48;

        private final Codec<List<T>> codec;
        private final List<ByteWriter> sums = new ArrayList<>();
        private long capacity;

        InPlace(Codec<List<T>> codec) {
            this.codec = codec;
        }

        @Override
        public long start(List<T> value) {
            return add(startEmpty(), value);
        }

        @Override
        public long add(long state, List<T> newer) {
            ByteWriter sum = reopen(state);
            codec.write(newer, sum);
            capacity += sum.array().length;
            return state;
        }

        @Override
        public long startEncoded(ByteReader value) {
            return addEncoded(startEmpty(), value);
        }

        @Override
        public long addEncoded(long state, ByteReader newer) {
            ByteWriter sum = reopen(state);
            newer.copyValue(codec, sum);
            capacity += sum.array().length;
            return state;
        }

        @Override
        public List<T> get(long state) {
            return codec.read(new ByteReader(sums.get((int) state).array()));
        }

        @Override
        public void write(long state, ByteWriter out) {
            ByteWriter sum = sums.get((int) state);
            out.writeBytes(sum.array(), 0, sum.size());
        }

        @Override
        public long footprint() {
            return (long) BYTES_PER_SUM * sums.size() + capacity;
        }

        @Override
        public void clear() {
            sums.clear();
            capacity = 0;
        }

        private long startEmpty() {
            var sum = new ByteWriter(16);
            codec.write(List.of(), sum);
            capacity += sum.array().length;
            sums.add(sum);
            return sums.size() - 1L;
        }

        /** Readies a sum for more elements. The caller counts its capacity in again. */
        private ByteWriter reopen(long state) {
            ByteWriter sum = sums.get((int) state);
            sum.truncate(sum.size() - 1);
            capacity -= sum.array().length;
            return sum;
        }
    }
}
