package dev.tallybird;

import static java.util.Objects.requireNonNull;

import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import org.jspecify.annotations.Nullable;

/** A failure whose message names the cause and the place, and is fit to show as it is. */
public class TallybirdException extends RuntimeException {
    public TallybirdException(String message) {
        super(message);
    }

    public TallybirdException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** Says in one line what {@code failure} was, with its class unless its message is enough. */
    public static String describe(Throwable failure) {
        Throwable actual =
                failure instanceof UncheckedIOException unchecked ? requireNonNull(unchecked.getCause()) : failure;
        boolean speaksForItself = actual instanceof TallybirdException
                || (actual instanceof FileSystemException onFile && onFile.getReason() != null);
        return speaksForItself ? String.valueOf(actual.getMessage()) : actual.toString();
    }
}
