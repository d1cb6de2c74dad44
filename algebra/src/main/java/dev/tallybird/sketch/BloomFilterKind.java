package dev.tallybird.sketch;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import java.util.Arrays;
import org.apache.commons.collections4.bloomfilter.BitMapExtractor;
import org.apache.commons.collections4.bloomfilter.EnhancedDoubleHasher;
import org.apache.commons.collections4.bloomfilter.Shape;
import org.apache.commons.collections4.bloomfilter.SimpleBloomFilter;

/** Bloom filters on Commons Collections. */
final class BloomFilterKind<T> extends SwitchingKind<T, BloomFilter<T>, BloomFilter<T>> {
    private final ItemHasher<T> hasher;
    private final int words;
    private final int hashes;

    private BloomFilterKind(ItemHasher<T> hasher, int words, int hashes) {
        // At this limit the table of hashes takes about as much heap as the bits.
        super(
                "bloom-filter(" + hasher.codec().id() + "," + words * Long.SIZE + "," + hashes + ")",
                Math.max(1, words / 4),
                Sparse.Repeats.IGNORED);
        this.hasher = hasher;
        this.words = words;
        this.hashes = hashes;
    }

    static <T> BloomFilterKind<T> of(ItemHasher<T> hasher, int expectedItems, double falsePositiveRate) {
        // The usual formula assumes a fractional number of hashes, and then misses the rate once that is rounded.
        int hashes = (int) Math.round(-StrictMath.log(falsePositiveRate) / StrictMath.log(2));
        double filled = StrictMath.pow(falsePositiveRate, 1.0 / hashes);
        double bits = -hashes * (double) expectedItems / StrictMath.log1p(-filled);
        return new BloomFilterKind<>(hasher, (int) Math.ceil(bits / Long.SIZE), hashes);
    }

    ItemHasher<T> hasher() {
        return hasher;
    }

    @Override
    public BloomFilter<T> prepare(T item) {
        return new BloomFilter<>(this, hasher.hash(item), null);
    }

    @Override
    public BloomFilter<T> present(BloomFilter<T> sum) {
        return sum;
    }

    @Override
    BloomFilter<T> wrap(Summary sum) {
        return new BloomFilter<>(this, 0, sum);
    }

    @Override
    Dense newDense() {
        return new Bits(new SimpleBloomFilter(Shape.fromKM(hashes, words * Long.SIZE)));
    }

    static final class Bits extends Dense {
        private final SimpleBloomFilter filter;

        private Bits(SimpleBloomFilter filter) {
            this.filter = filter;
            heapBytes = OVERHEAD_BYTES + (long) Long.BYTES * words();
        }

        boolean mightContain(long hash) {
            return filter.contains(positions(hash));
        }

        double falsePositiveRate() {
            Shape shape = filter.getShape();
            double bits = shape.getNumberOfBits();
            double filled = filter.cardinality() / bits;
            // Two numbers below the size decide all of an item's bits, so it may also draw an added item's very pair.
            double items = -bits / shape.getNumberOfHashFunctions() * StrictMath.log1p(-filled);
            return Math.min(1, StrictMath.pow(filled, shape.getNumberOfHashFunctions()) + items / (bits * bits));
        }

        @Override
        void add(long hash, long count) {
            filter.merge(positions(hash));
        }

        @Override
        void addEncoded(ByteReader in) {
            requireIntact(in.remaining() / Long.BYTES >= words());
            var more = new long[words()];
            Arrays.setAll(more, i -> in.readFixedLong());
            filter.merge(BitMapExtractor.fromBitMapArray(more));
        }

        @Override
        Bits copy() {
            return new Bits(filter.copy());
        }

        @Override
        void write(ByteWriter out) {
            for (long word : filter.asBitMapArray()) {
                out.writeFixedLong(word);
            }
        }

        private int words() {
            return filter.getShape().getNumberOfBits() / Long.SIZE;
        }

        private static EnhancedDoubleHasher positions(long hash) {
            return new EnhancedDoubleHasher(hash, Long.rotateLeft(hash, 32));
        }
    }
}
