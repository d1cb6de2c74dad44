package dev.tallybird.sketch;

import org.jspecify.annotations.Nullable;

/** Which items a stream holds, with false positives. Immutable; {@link Sketches#bloomFilter} makes it. */
public final class BloomFilter<T> extends Sketch {
    BloomFilter(BloomFilterKind<T> kind, long hash, @Nullable Summary summary) {
        super(kind, hash, summary);
    }

    /** True for every item that was added, and for others at the {@link #falsePositiveRate}. */
    @SuppressWarnings("unchecked") // The constructor took this kind.
    public boolean mightContain(T candidate) {
        long hash = ((BloomFilterKind<T>) kind).hasher().hash(candidate);
        Summary sum = view();
        return sum instanceof Sparse hashes ? hashes.count(hash) > 0 : ((BloomFilterKind.Bits) sum).mightContain(hash);
    }

    /** The chance that an item which was not added passes, as the filter stands. An overfilled filter shows here. */
    public double falsePositiveRate() {
        return view() instanceof BloomFilterKind.Bits bits ? bits.falsePositiveRate() : 0;
    }

    @Override
    public String toString() {
        return kind + ": false positive rate " + falsePositiveRate();
    }
}
