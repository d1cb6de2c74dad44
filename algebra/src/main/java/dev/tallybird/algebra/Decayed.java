package dev.tallybird.algebra;

import java.io.Serializable;
import java.time.Duration;

/**
 * An amount that halves with every half-life.
 *
 * @param value the amount at {@code time}
 * @param time milliseconds since the epoch; for a sum, the time of its latest part
 */
public record Decayed(double value, long time, long halfLifeMillis) implements Serializable {
    public Decayed {
        requireHalfLife(halfLifeMillis);
    }

    public static Decayed of(double value, long time, Duration halfLife) {
        return new Decayed(value, time, halfLife.toMillis());
    }

    /** What is left at a later time. An earlier time gives {@link #value}: decay does not run backwards. */
    public double valueAt(long later) {
        // StrictMath gives the same bits on every machine.
        return later <= time
                ? value
                : value * StrictMath.pow(0.5, ((double) later - (double) time) / (double) halfLifeMillis);
    }

    static void requireHalfLife(long millis) {
        if (millis < 1) {
            throw new IllegalArgumentException("a half-life must be at least 1 ms, not " + millis);
        }
    }
}
