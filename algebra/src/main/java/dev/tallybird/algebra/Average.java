package dev.tallybird.algebra;

import java.io.Serializable;

/** A count and a total. Whole numbers merge exactly while every partial total stays below 2<sup>53</sup>. */
public record Average(long count, double total) implements Serializable {
    public static Average of(double value) {
        return new Average(1, value);
    }

    /** The mean, or NaN of no values. */
    public double mean() {
        return total / count;
    }
}
