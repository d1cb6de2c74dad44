package dev.tallybird.services;

import java.io.Serializable;
import java.time.Duration;

/** How one task calls a key-value store. */
record CallPolicy(int keysPerCall, int concurrency, Duration timeout, int retries, Duration firstPause)
        implements Serializable {
    static final int MAX_KEYS_PER_CALL = 65_536;
    static final int MAX_CONCURRENCY = 1024;

    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final Duration FIRST_PAUSE = Duration.ofMillis(50);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);

    /** With fewer calls for each thread, too many would stand idle while the last ones finish. */
    private static final int CALLS_PER_THREAD = 16;

    private static final int MAX_GATHERED = 16_384;

    static final CallPolicy MULTI_GET = new CallPolicy(256, 4, TIMEOUT, 3, FIRST_PAUSE);
    static final CallPolicy SINGLE_GET = new CallPolicy(1, 128, TIMEOUT, 3, FIRST_PAUSE);

    CallPolicy {
        requireWithin("the keys per call", keysPerCall, 1, MAX_KEYS_PER_CALL);
        requireWithin("the concurrency", concurrency, 1, MAX_CONCURRENCY);
        requireWithin("the retries", retries, 0, Integer.MAX_VALUE);
        requirePositive("the time-out", timeout);
        requirePositive("the pause before a retry", firstPause);
    }

    /** How many records a join should hold back, to keep every thread busy. */
    int keysToGather() {
        return Math.max(keysPerCall, Math.min(MAX_GATHERED, keysPerCall * concurrency * CALLS_PER_THREAD));
    }

    /** Doubles with each failure, but not past {@link #LONGEST_PAUSE}. */
    Duration pauseAfter(int failures) {
        if (firstPause.compareTo(LONGEST_PAUSE) >= 0) {
            return firstPause;
        }
        return Duration.ofNanos((long)
                Math.min(Math.scalb((double) firstPause.toNanos(), failures - 1), (double) LONGEST_PAUSE.toNanos()));
    }

    static void requireWithin(String what, int value, int least, int most) {
        if (value < least || value > most) {
            throw new IllegalArgumentException(what + " must be from " + least + " to " + most + ", not " + value);
        }
    }

    static void requirePositive(String what, Duration time) {
        if (time.isNegative() || time.isZero()) {
            throw new IllegalArgumentException(what + " must be longer than zero, not " + time);
        }
    }
}
