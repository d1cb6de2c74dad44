package dev.tallybird.sketch;

import org.jspecify.annotations.Nullable;

/** How many distinct items a stream holds. Immutable; {@link Sketches#distinctCount} makes it. */
public final class DistinctCount extends Sketch {
    DistinctCount(DistinctCountKind<?> kind, long hash, @Nullable Summary summary) {
        super(kind, hash, summary);
    }

    /** The number of distinct items, as a whole number: exact while they are few, and then with 99% confidence. */
    public Estimate estimate() {
        Summary sum = view();
        return sum instanceof Sparse hashes
                ? Estimate.exactly(hashes.size())
                : ((DistinctCountKind.Registers) sum).estimate(((DistinctCountKind<?>) kind).sparseLimit() + 1);
    }

    @Override
    public String toString() {
        return kind + ": " + Sketches.plain(estimate().value()) + " distinct";
    }
}
