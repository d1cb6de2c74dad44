package dev.tallybird.bench.harness;

/** How far a contender's sketches may be from the exact answer. */
enum Accuracy {
    /** Exact up to 256 distinct items. Quantiles are within 1% of the value at the very rank. */
    TALLYBIRD(256, 0.0123, 0.01, 0, 0),
    /** The same sketches with no exact form. DDSketch rounds a rank the other way. */
    LIBRARY(0, 0.0123, 0.01, 0, 1),
    /** Spark's default for distinct counts, and quantiles that are within 0.1% in rank. */
    SPARK(0, 0.05, 0, 0.001, 1);

    /** So many that no one of some ten thousand keys is outside by chance. */
    private static final int STANDARD_ERRORS = 5;

    /** Among a few items, one that shares a register with another is a large error. */
    private static final int COLLISIONS = 2;

    private final int exactUpTo;
    private final double standardError;
    private final double valueError;
    private final double rankError;
    private final int spareRanks;

    Accuracy(int exactUpTo, double standardError, double valueError, double rankError, int spareRanks) {
        this.exactUpTo = exactUpTo;
        this.standardError = standardError;
        this.valueError = valueError;
        this.rankError = rankError;
        this.spareRanks = spareRanks;
    }

    Bounds.Range distinct(long count) {
        double error = count <= exactUpTo ? 0 : STANDARD_ERRORS * standardError * (double) count + COLLISIONS;
        return new Bounds.Range(Math.round((double) count - error), Math.round((double) count + error));
    }

    /** The bounds of a percentile of numbers that are sorted, and not negative. */
    Bounds.Range percentile(long[] sorted, int percent) {
        int index = (int) (((long) sorted.length * percent + 99) / 100) - 1;
        int slack = spareRanks + (int) Math.ceil(rankError * sorted.length);
        return new Bounds.Range(
                Math.round((double) sorted[Math.max(0, index - slack)] * (1 - valueError)),
                Math.round((double) sorted[Math.min(sorted.length - 1, index + slack)] * (1 + valueError)));
    }
}
