package dev.tallybird.sketch;

import java.io.Serializable;

/**
 * An approximate answer. The true one lies from {@code lower} to {@code upper}, both included, with probability
 * {@code confidence} or more.
 */
public record Estimate(double value, double lower, double upper, double confidence) implements Serializable {
    public Estimate {
        if (!(lower <= value && value <= upper)) {
            throw new IllegalArgumentException(
                    "the estimate " + value + " lies outside its bounds, " + lower + " to " + upper);
        }
        if (!(confidence > 0 && confidence <= 1)) {
            throw new IllegalArgumentException("confidence must be above 0 and at most 1, not " + confidence);
        }
    }

    /** An answer with no error. */
    public static Estimate exactly(double value) {
        return new Estimate(value, value, value, 1);
    }

    /** Whether the bounds include {@code candidate}. */
    public boolean contains(double candidate) {
        return lower <= candidate && candidate <= upper;
    }
}
