package dev.tallybird.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.tallybird.RecordException;
import dev.tallybird.SumException;
import dev.tallybird.TallybirdException;
import dev.tallybird.Trapped;
import dev.tallybird.source.Events;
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
        return new StepFailure(label, failure);
    }

    /** What to throw when {@code failure} comes out of parsing or processing the record at {@code place}. */
    public static RuntimeException record(Supplier<String> place, RuntimeException failure) {
        if (isNotTheRecordsFault(failure)) {
            return failure;
        }
        Throwable cause = failure instanceof StepFailure ? failure.getCause() : failure;
        return new RecordException(place.get() + ": " + TallybirdException.describe(failure), cause);
    }

    /** What goes to the trap when {@code failure} comes out of a step. Throws it again if the value is not to blame. */
    public static Trapped trapped(Supplier<String> place, String label, Object value, RuntimeException failure) {
        if (!(failure instanceof StepFailure own) || !own.label.equals(label)) {
            throw failure;
        }
        return new Trapped(
                place.get(),
                label,
                TallybirdException.describe(requireNonNull(failure.getCause())),
                String.valueOf(value));
    }

    /** Steps over a record that could not be read, and says what goes to the trap. Throws if that is not possible. */
    public static Trapped unreadable(Events<?> events, RuntimeException failure) {
        if (isNotTheRecordsFault(failure)) {
            throw failure;
        }
        String place = events.place();
        String text = events.skipBad().orElseThrow(() -> record(() -> place, failure));
        return new Trapped(place, "source", TallybirdException.describe(failure), text);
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
        final String label;

        StepFailure(String label, RuntimeException cause) {
            super(label + " failed: " + describe(cause), cause);
            this.label = label;
        }
    }
}
