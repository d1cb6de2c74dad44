package dev.tallybird.internal.plan;

import dev.tallybird.RecordException;
import dev.tallybird.SumException;
import dev.tallybird.TallybirdException;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Says which node and which record a failure belongs to, in the same words on every platform. */
public final class Blame {
    private Blame() {}

    /** What to throw when {@code failure} comes out of a step. One that a later step has claimed passes unchanged. */
    public static RuntimeException step(String label, RuntimeException failure) {
        if (failure instanceof StepFailure || isNotTheRecordsFault(failure)) {
            return failure;
        }
        return new StepFailure(label + " failed: " + TallybirdException.describe(failure), failure);
    }

    /** What to throw when {@code failure} comes out of parsing or processing the record at {@code place}. */
    public static RuntimeException record(Supplier<String> place, RuntimeException failure) {
        if (isNotTheRecordsFault(failure)) {
            return failure;
        }
        Throwable cause = failure instanceof StepFailure ? failure.getCause() : failure;
        return new RecordException(place.get() + ": " + TallybirdException.describe(failure), cause);
    }

    public static <T> T requireValue(@Nullable T value) {
        if (value == null) {
            throw new TallybirdException("it gave null, which a stream cannot hold");
        }
        return value;
    }

    private static boolean isNotTheRecordsFault(RuntimeException failure) {
        return failure instanceof SumException || failure instanceof UncheckedIOException;
    }

    private static final class StepFailure extends TallybirdException {
        StepFailure(String message, RuntimeException cause) {
            super(message, cause);
        }
    }
}
