package dev.tallybird.sketch;

import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** How a stream's numbers are distributed. Immutable; {@link Sketches#quantiles} makes it. */
public final class Quantiles extends Sketch {
    Quantiles(QuantilesKind kind, long number, @Nullable Summary summary) {
        super(kind, number, summary);
    }

    /** How many numbers there are, exactly. */
    public long count() {
        Summary sum = view();
        return sum instanceof Sparse numbers ? numbers.total() : ((Buckets) sum).total();
    }

    /** The quantile 0.5. Of two middle numbers it is the lower. */
    public Estimate median() {
        return quantile(0.5);
    }

    /**
     * The least of the numbers that {@code fraction} or more of them do not exceed. The bounds always hold. The minimum
     * (fraction 0), the maximum (fraction 1) and an answer of zero are exact.
     *
     * @param fraction from 0 to 1; 0.99 for the 99th percentile
     * @throws NoSuchElementException if there are no numbers
     */
    public Estimate quantile(double fraction) {
        Sketches.inRange("fraction", fraction, 0, 1);
        long count = count();
        if (count == 0) {
            throw new NoSuchElementException("an empty sketch has no quantiles");
        }
        long rank = Math.max(1, Shares.atLeast(fraction, count));
        Summary sum = view();
        return sum instanceof Sparse numbers ? Estimate.exactly(atRank(numbers, rank)) : ((Buckets) sum).atRank(rank);
    }

    private static double atRank(Sparse numbers, long rank) {
        long[] sorted = numbers.sortedItems();
        int at = 0;
        for (long seen = numbers.count(sorted[0]); seen < rank; seen += numbers.count(sorted[at])) {
            at++;
        }
        return QuantilesKind.toNumber(sorted[at]);
    }

    @Override
    public String toString() {
        return kind + ": " + count() + " numbers" + (count() == 0 ? "" : ", median " + median().value());
    }
}
