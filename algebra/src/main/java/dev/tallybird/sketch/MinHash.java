package dev.tallybird.sketch;

import org.jspecify.annotations.Nullable;

/** A set's signature, by which sets are compared. Immutable; {@link Sketches#minHash} makes it. */
public final class MinHash extends Sketch {
    MinHash(MinHashKind<?> kind, long hash, @Nullable Summary summary) {
        super(kind, hash, summary);
    }

    /**
     * The Jaccard similarity: the items in both sets, as a share of those in either. Exact while both sets are small, and
     * then with 99% confidence. Two empty sets have similarity 1.
     *
     * @throws IllegalArgumentException if the other sketch has other parameters
     */
    public Estimate similarity(MinHash other) {
        kind.requireSame(other.kind);
        return ((MinHashKind<?>) kind).similarity(view(), other.view());
    }

    @Override
    public String toString() {
        return kind + ": " + (view() instanceof Sparse hashes ? hashes.size() + " items" : "a signature");
    }
}
