package dev.tallybird;

import org.jspecify.annotations.Nullable;

/** One record could not be parsed, or made user code throw. Running it again would not help. */
public final class RecordException extends TallybirdException {
    public RecordException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
