package dev.tallybird.algebra;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.Stream;

/** Keeps the values that rank first, best first, repeats included. */
record TopK<T>(String id, int limit, Ranking<T, ?> ranking) implements Monoid<List<T>> {
    TopK {
        if (limit < 1) {
            throw new IllegalArgumentException(id + " must keep at least 1 value");
        }
    }

    @Override
    public Codec<List<T>> codec() {
        return Codecs.list(ranking.codec());
    }

    @Override
    public List<T> zero() {
        return List.of();
    }

    @Override
    public List<T> plus(List<T> older, List<T> newer) {
        return Stream.concat(older.stream(), newer.stream())
                .sorted(ranking)
                .limit(limit)
                .toList();
    }

    @Override
    public boolean isCommutative() {
        return true;
    }

    @Override
    public Accumulator<List<T>> newAccumulator() {
        return new InPlace();
    }

    /** Keeps each sum as a heap with the worst value on top, so that most newcomers cost one comparison. */
    private final class InPlace implements Accumulator<List<T>> {
        private static final int BYTES_PER_SUM = 64;

        private final Codec<List<T>> listCodec = codec();
        private final Comparator<T> worstFirst = ranking.reversed();
        private final List<PriorityQueue<T>> sums = new ArrayList<>();
        private final ByteWriter scale = new ByteWriter();
        private long footprint;

        @Override
        public long start(List<T> value) {
            sums.add(new PriorityQueue<>(1, worstFirst));
            footprint += BYTES_PER_SUM;
            return add(sums.size() - 1L, value);
        }

        @Override
        public long add(long state, List<T> newer) {
            PriorityQueue<T> kept = sums.get((int) state);
            for (T value : newer) {
                if (kept.size() == limit && ranking.compare(value, kept.element()) < 0) {
                    footprint -= weigh(kept.remove());
                }
                if (kept.size() < limit) {
                    kept.add(value);
                    footprint += weigh(value);
                }
            }
            return state;
        }

        @Override
        public long startEncoded(ByteReader value) {
            return start(listCodec.read(value));
        }

        @Override
        public long addEncoded(long state, ByteReader newer) {
            return add(state, listCodec.read(newer));
        }

        @Override
        public List<T> get(long state) {
            return sums.get((int) state).stream().sorted(ranking).toList();
        }

        @Override
        public void write(long state, ByteWriter out) {
            listCodec.write(get(state), out);
        }

        @Override
        public long footprint() {
            return footprint;
        }

        @Override
        public void clear() {
            sums.clear();
            footprint = 0;
        }

        private long weigh(T value) {
            scale.clear();
            ranking.codec().write(value, scale);
            return (long) ObjectAccumulator.heapBytes(scale.size());
        }
    }
}
