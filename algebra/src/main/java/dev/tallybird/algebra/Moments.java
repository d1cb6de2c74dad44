package dev.tallybird.algebra;

import java.io.Serializable;

/**
 * The shape of a distribution. A statistic that is undefined, as all are for no values, is NaN.
 *
 * @param squares the sum of the squared distances from the mean
 * @param cubes the same for their third powers
 * @param fourthPowers the same for their fourth powers
 */
public record Moments(long count, double mean, double squares, double cubes, double fourthPowers)
        implements Serializable {
    public static Moments of(double value) {
        return new Moments(1, value, 0, 0, 0);
    }

    /** The population variance. */
    public double variance() {
        return squares / count;
    }

    /** The unbiased estimate of the variance, which needs two values. */
    public double sampleVariance() {
        return count < 2 ? Double.NaN : squares / (count - 1);
    }

    /** The population standard deviation. */
    public double standardDeviation() {
        return Math.sqrt(variance());
    }

    /** The population skewness. */
    public double skewness() {
        return cubes / (squares * standardDeviation());
    }

    /** The population excess kurtosis, which is 0 for a normal distribution. */
    public double kurtosis() {
        return fourthPowers / (squares * variance()) - 3;
    }
}
