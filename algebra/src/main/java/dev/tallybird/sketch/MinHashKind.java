package dev.tallybird.sketch;

import com.dynatrace.hash4j.random.PseudoRandomGenerator;
import com.dynatrace.hash4j.random.PseudoRandomGeneratorProvider;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The signatures of hash4j's MinHash, with whole components. The library computes one from a complete set, so they are
 * built here an item at a time from its generator.
 */
final class MinHashKind<T> extends SwitchingKind<T, MinHash, MinHash> {
    private static final double CONFIDENCE = 0.99;

    private final ItemHasher<T> hasher;
    private final int hashes;

    MinHashKind(ItemHasher<T> hasher, int hashes) {
        super("min-hash(" + hasher.codec().id() + "," + hashes + ")", hashes, Sparse.Repeats.IGNORED);
        this.hasher = hasher;
        this.hashes = hashes;
    }

    @Override
    public MinHash prepare(T item) {
        return new MinHash(this, hasher.hash(item), null);
    }

    @Override
    public MinHash present(MinHash sum) {
        return sum;
    }

    @Override
    MinHash wrap(Summary sum) {
        return new MinHash(this, 0, sum);
    }

    @Override
    Dense newDense() {
        var minima = new long[hashes];
        Arrays.fill(minima, Long.MAX_VALUE);
        return new Signature(minima);
    }

    Estimate similarity(Summary left, Summary right) {
        if (left instanceof Sparse first && right instanceof Sparse second) {
            long both = Arrays.stream(first.items()).map(second::count).sum();
            long either = first.size() - both + second.size();
            return Estimate.exactly(either == 0 ? 1 : (double) both / (double) either);
        }
        long[] first = ((Signature) toDense(left)).minima;
        long[] second = ((Signature) toDense(right)).minima;
        double value = (double) IntStream.range(0, hashes)
                        .filter(i -> first[i] == second[i])
                        .count()
                / hashes;
        // Hoeffding's bound, as each component agrees independently with the similarity as its probability.
        double error = Math.sqrt(StrictMath.log(2 / (1 - CONFIDENCE)) / (2 * hashes));
        return new Estimate(value, Math.max(0, value - error), Math.min(1, value + error), CONFIDENCE);
    }

    private static final class Signature extends Dense {
        private static final PseudoRandomGeneratorProvider GENERATORS = PseudoRandomGeneratorProvider.splitMix64_V1();

        private final PseudoRandomGenerator generator = GENERATORS.create();
        private final long[] minima;

        Signature(long[] minima) {
            this.minima = minima;
            heapBytes = OVERHEAD_BYTES + (long) Long.BYTES * minima.length;
        }

        @Override
        void add(long hash, long count) {
            generator.reset(hash);
            for (int i = 0; i < minima.length; i++) {
                lower(i, generator.nextLong());
            }
        }

        @Override
        void addEncoded(ByteReader in) {
            for (int i = 0; i < minima.length; i++) {
                lower(i, in.readFixedLong());
            }
        }

        @Override
        Signature copy() {
            return new Signature(minima.clone());
        }

        @Override
        void write(ByteWriter out) {
            for (long minimum : minima) {
                out.writeFixedLong(minimum);
            }
        }

        private void lower(int component, long candidate) {
            if (candidate < minima[component]) {
                minima[component] = candidate;
            }
        }
    }
}
