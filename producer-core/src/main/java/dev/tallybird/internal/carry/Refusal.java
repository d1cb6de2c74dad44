package dev.tallybird.internal.carry;

import dev.tallybird.TallybirdException;

/** Stops packing or unpacking. The message is advice that follows the name of the offending part. */
final class Refusal extends RuntimeException {
    static final String KEEP_IT_LOCAL = "create it inside the function or make it static";

    Refusal(String advice) {
        super(advice);
    }

    /** Says in one line why {@code failure} happened. */
    static String reason(Throwable failure) {
        if (failure instanceof StackOverflowError) {
            return "it is nested too deeply; keep a long chain in a list";
        }
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        String text =
                cause instanceof Refusal ? String.valueOf(cause.getMessage()) : TallybirdException.describe(cause);
        return text.replaceAll("\\s*\\R\\s*", " ");
    }
}
