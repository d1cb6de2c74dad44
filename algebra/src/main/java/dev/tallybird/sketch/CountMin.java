package dev.tallybird.sketch;

import org.jspecify.annotations.Nullable;

/** How often each item occurs in a stream. Immutable; {@link Sketches#countMin} makes it. */
public final class CountMin<T> extends Sketch {
    CountMin(CountMinKind<T> kind, long hash, @Nullable Summary summary) {
        super(kind, hash, summary);
    }

    /** How often {@code candidate} occurs. The value is the upper bound, which always holds. */
    @SuppressWarnings("unchecked") // The constructor took this kind.
    public Estimate count(T candidate) {
        return CountMinKind.estimate(view(), ((CountMinKind<T>) kind).hasher().hash(candidate));
    }

    /** The occurrences of all items, exactly. */
    public long total() {
        return CountMinKind.total(view());
    }

    @Override
    public String toString() {
        return kind + ": " + total() + " occurrences";
    }
}
