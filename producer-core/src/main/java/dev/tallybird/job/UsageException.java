package dev.tallybird.job;

import dev.tallybird.TallybirdException;

/** A command line that is wrong whatever the data. The launcher exits with 2. */
public final class UsageException extends TallybirdException {
    public UsageException(String message) {
        super(message);
    }
}
