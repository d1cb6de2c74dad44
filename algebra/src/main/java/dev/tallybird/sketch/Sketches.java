package dev.tallybird.sketch;

import dev.tallybird.codec.Codec;
import java.math.BigDecimal;
import java.util.List;

/**
 * The built-in sketches. Each is exact while it holds few distinct items, and takes a bounded form after that.
 *
 * <p>A factory throws {@link IllegalArgumentException} for a parameter outside its range. Two items are the same when
 * their codec gives them the same bytes, and none may be null.
 */
public final class Sketches {
    private Sketches() {}

    /** Counts distinct items: exactly up to 256, then within 3.4% with 99% confidence, in 4 KiB. */
    public static <T> SketchAggregator<T, DistinctCount, Estimate> distinctCount(Codec<T> items) {
        return distinctCount(items, 12);
    }

    /**
     * Counts distinct items in 2<sup>precision</sup> bytes. Two more bits of precision halve the error.
     *
     * @param precision from 8 to 20
     */
    public static <T> SketchAggregator<T, DistinctCount, Estimate> distinctCount(Codec<T> items, int precision) {
        return new DistinctCountKind<>(new ItemHasher<>(items), (int) inRange("precision", precision, 8, 20));
    }

    /** Finds the quantiles of finite numbers: exactly up to 64 distinct numbers, then within 1% of their value. */
    public static SketchAggregator<Double, Quantiles, Quantiles> quantiles() {
        return quantiles(0.01);
    }

    /**
     * Finds the quantiles of finite numbers.
     *
     * @param relativeError the most by which an answer may be off, as a share of the true one; from 0.001 to 0.5
     */
    public static SketchAggregator<Double, Quantiles, Quantiles> quantiles(double relativeError) {
        return QuantilesKind.of(inRange("relativeError", relativeError, 0.001, 0.5));
    }

    /** Counts each item: never too low, and with 99.9% confidence too high by at most 0.1% of all occurrences. */
    public static <T> SketchAggregator<T, CountMin<T>, CountMin<T>> countMin(Codec<T> items) {
        return countMin(items, 0.001, 0.999);
    }

    /**
     * Counts each item, never too low.
     *
     * @param error the most by which a count is too high, as a share of all occurrences; from 0.00001 to 0.5
     * @param confidence the probability that this holds for a given item; from 0.5 to 0.999999
     */
    public static <T> SketchAggregator<T, CountMin<T>, CountMin<T>> countMin(
            Codec<T> items, double error, double confidence) {
        return CountMinKind.of(
                new ItemHasher<>(items),
                inRange("error", error, 0.00001, 0.5),
                inRange("confidence", confidence, 0.5, 0.999999));
    }

    /**
     * Lists every item that makes up {@code share} or more of all occurrences. {@link HeavyHitters} has the exact promise.
     *
     * @param share from 0.0001 to 0.5
     */
    public static <T> SketchAggregator<T, HeavyHitters<T>, List<HeavyHitters.Hitter<T>>> heavyHitters(
            Codec<T> items, double share) {
        return new HeavyHittersKind<>(new ItemHasher<>(items), inRange("share", share, 0.0001, 0.5));
    }

    /**
     * Tells whether an item was seen, and never denies one that was.
     *
     * @param expectedItems how many distinct items to make room for; from 100 to 50,000,000
     * @param falsePositiveRate how often an unseen item passes once there are that many; from 0.000001 to 0.5
     */
    public static <T> SketchAggregator<T, BloomFilter<T>, BloomFilter<T>> bloomFilter(
            Codec<T> items, int expectedItems, double falsePositiveRate) {
        return BloomFilterKind.of(
                new ItemHasher<>(items),
                (int) inRange("expectedItems", expectedItems, 100, 50_000_000),
                inRange("falsePositiveRate", falsePositiveRate, 0.000001, 0.5));
    }

    /** Compares sets: exactly up to 256 items each, then within 0.11 with 99% confidence, in 2 KiB. */
    public static <T> SketchAggregator<T, MinHash, MinHash> minHash(Codec<T> items) {
        return minHash(items, 256);
    }

    /**
     * Compares sets. Four times the hashes halve the error, and take four times the space and time.
     *
     * @param hashes from 16 to 65,536
     */
    public static <T> SketchAggregator<T, MinHash, MinHash> minHash(Codec<T> items, int hashes) {
        return new MinHashKind<>(new ItemHasher<>(items), (int) inRange("hashes", hashes, 16, 65_536));
    }

    /** Keeps a set of ints exactly, compressed. */
    public static SketchAggregator<Integer, Bitmap, Bitmap> bitmap() {
        return new BitmapKind();
    }

    static double inRange(String name, double value, double least, double most) {
        if (!(value >= least && value <= most)) {
            throw new IllegalArgumentException(
                    name + " must be from " + plain(least) + " to " + plain(most) + ", not " + plain(value));
        }
        return value;
    }

    /** A number as one would type it, with no exponent. */
    static String plain(double number) {
        return Double.isFinite(number)
                ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                : String.valueOf(number);
    }
}
