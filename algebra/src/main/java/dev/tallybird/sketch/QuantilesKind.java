package dev.tallybird.sketch;

/** Quantiles on DDSketch. An item is the number itself, as bits that sort as the numbers do. */
final class QuantilesKind extends SwitchingKind<Double, Quantiles, Quantiles> {
    private static final int SPARSE_LIMIT = 64;

    private final int significantBits;

    private QuantilesKind(int significantBits) {
        super("quantiles(" + significantBits + ")", SPARSE_LIMIT, Sparse.Repeats.COUNTED);
        this.significantBits = significantBits;
    }

    static QuantilesKind of(double relativeError) {
        // The middle of a bucket is within 2^-(bits + 1) of all that the bucket holds.
        return new QuantilesKind(-Math.getExponent(relativeError) - 1);
    }

    @Override
    public Quantiles prepare(Double number) {
        if (!Double.isFinite(number)) {
            throw new IllegalArgumentException("quantiles need finite numbers, not " + number);
        }
        return new Quantiles(this, toItem(number), null);
    }

    @Override
    public Quantiles present(Quantiles sum) {
        return sum;
    }

    @Override
    Quantiles wrap(Summary sum) {
        return new Quantiles(this, 0, sum);
    }

    @Override
    Dense newDense() {
        return new Buckets(significantBits);
    }

    @Override
    boolean isItem(long item) {
        return isNumber(item);
    }

    /** The bits of the magnitude, with the number's sign. Both zeros give 0. */
    static long toItem(double number) {
        long bits = Double.doubleToRawLongBits(number);
        return bits < 0 ? Long.MIN_VALUE - bits : bits;
    }

    static double toNumber(long item) {
        return Double.longBitsToDouble(item < 0 ? Long.MIN_VALUE - item : item);
    }

    static boolean isNumber(long item) {
        return item != Long.MIN_VALUE && Double.isFinite(toNumber(item));
    }
}
