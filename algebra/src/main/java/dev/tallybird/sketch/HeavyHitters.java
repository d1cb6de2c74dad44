package dev.tallybird.sketch;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The items that make up at least a given share of a stream. Immutable; {@link Sketches#heavyHitters} makes it.
 *
 * <p>Whatever the order and grouping of the additions, for a share <i>s</i> of <i>N</i> occurrences:
 *
 * <ul>
 *   <li>every item that occurs <i>sN</i> times or more is listed, always;
 *   <li>a listed count is never too low, and with 99.9% confidence is too high by at most <i>sN</i>/10;
 *   <li>the counts are the same, always;
 *   <li>the list is the same, unless an item's count is too high by <i>sN</i>/2, which for any one item has a probability
 *       below 2 in 100 million.
 * </ul>
 *
 * <p>Beside its counts, the sketch keeps the items that might yet become heavy. Which light items are among those does
 * depend on order. No answer shows them and {@link #equals} ignores them, but they are in the encoded bytes, so this
 * sketch must not be part of a key.
 */
public final class HeavyHitters<T> extends Sketch {
    /** An item, and how often it occurs. */
    public record Hitter<T>(T item, Estimate count) implements Serializable {}

    /** The item itself, where the sketch is of a single one. */
    final transient @Nullable T only;

    HeavyHitters(HeavyHittersKind<T> kind, long hash, @Nullable T only, @Nullable Summary summary) {
        super(kind, hash, summary);
        this.only = only;
    }

    /** The items whose counts reach the share, most frequent first. Ties are in the order of the items' encoded bytes. */
    public List<Hitter<T>> hitters() {
        return typedKind().hitters(view());
    }

    /** The count of every item, heavy or not. */
    public CountMin<T> counts() {
        return typedKind().counts(view());
    }

    /** Sketches are equal when their parameters and all their answers are. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof HeavyHitters<?> that
                && kind.equals(that.kind)
                && counts().equals(that.counts())
                && Arrays.equals(hitterHashes(), that.hitterHashes());
    }

    @Override
    public int hashCode() {
        return counts().hashCode();
    }

    @Override
    public String toString() {
        return kind + ": " + hitters();
    }

    /** Stands in for the items, whose own {@code equals} may be useless, as an array's is. */
    private long[] hitterHashes() {
        ItemHasher<T> hasher = typedKind().hasher();
        return hitters().stream()
                .mapToLong(hitter -> hasher.hash(hitter.item()))
                .toArray();
    }

    @SuppressWarnings("unchecked") // The constructor took this kind.
    private HeavyHittersKind<T> typedKind() {
        return (HeavyHittersKind<T>) kind;
    }
}
