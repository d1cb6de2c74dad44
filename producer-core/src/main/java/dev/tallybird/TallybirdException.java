package dev.tallybird;

import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** A failure whose message names the cause and the place, and is fit to show as it is. */
public class TallybirdException extends RuntimeException {
    public TallybirdException(String message) {
        super(message);
    }

    public TallybirdException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** Says in one line what {@code failure} was, with its class unless it is a {@code TallybirdException}. */
    public static String describe(Throwable failure) {
        if (failure instanceof UncheckedIOException unchecked) {
            return String.valueOf(unchecked.getCause());
        }
        return failure instanceof TallybirdException ? String.valueOf(failure.getMessage()) : failure.toString();
    }
}
