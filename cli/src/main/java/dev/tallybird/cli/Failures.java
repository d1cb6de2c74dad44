package dev.tallybird.cli;

import dev.tallybird.TallybirdException;

/** Words a failure for the terminal. */
final class Failures {
    private Failures() {}

    static String describe(Throwable failure) {
        return failure instanceof OutOfMemoryError
                ? "out of memory (" + failure.getMessage() + "); give Java more, as in JAVA_OPTS=-Xmx8g"
                : TallybirdException.describe(failure);
    }
}
