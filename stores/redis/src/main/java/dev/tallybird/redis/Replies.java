package dev.tallybird.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives types to what Redis answers. */
final class Replies {
    static final byte[] NOTHING = {};

    private Replies() {}

    /** The store never keeps an empty string, so one can stand for a missing value. */
    static byte[] bytes(@Nullable Object reply) {
        return reply == null ? NOTHING : (byte[]) reply;
    }

    static String text(@Nullable Object reply) {
        return new String(bytes(reply), UTF_8);
    }

    /** A missing value is 0. */
    static long number(@Nullable Object reply) {
        if (reply instanceof byte[] digits) {
            return Long.parseLong(text(digits));
        }
        return reply == null ? 0 : (Long) reply;
    }

    static List<?> list(@Nullable Object reply) {
        return (List<?>) requireNonNull(reply);
    }
}
