package dev.tallybird.option;

import java.time.Duration;

/**
 * The longest, up to five seconds, that a Storm task gathers values before it commits them to a store or sink. A longer wait makes
 * fewer and larger commits. By default it is 30 ms while the job keeps up, and a second under a backlog.
 */
public record FlushInterval(Duration longest) implements Option {
    /** Short while the job keeps up, and longer under a backlog. */
    public static final FlushInterval ADAPTIVE = new FlushInterval(Duration.ofMillis(-1));

    // A chunk must be acknowledged well before Storm gives up on it.
    private static final long MAX_MILLIS = 5_000;

    public FlushInterval {
        if (longest.compareTo(Duration.ofMillis(MAX_MILLIS)) > 0
                || (longest.isNegative() && !longest.equals(Duration.ofMillis(-1)))) {
            throw new IllegalArgumentException(
                    "FlushInterval must be from 0 to " + MAX_MILLIS + " ms, not " + longest.toMillis());
        }
    }

    @Override
    public String valueText() {
        return longest.isNegative() ? "adaptive" : longest.toMillis() + "ms";
    }
}
