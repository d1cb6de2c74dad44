package dev.tallybird.testkit;

import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** The user code of random graphs: pure functions, which the job and the oracle both call. */
final class Formulas {
    static final int KEYS = 6;

    private Formulas() {}

    /** A number below {@code bound} that depends on all the bits of both arguments. */
    static long digest(long value, long salt, int bound) {
        return new SplittableRandom(value * 1_000_003 + salt).nextInt(bound);
    }

    static long key(long from, long salt) {
        return digest(from, salt, KEYS);
    }

    static long value(long from, long salt) {
        return digest(from, salt, 100) - 30;
    }

    static boolean keeps(long from, long salt) {
        return digest(from, salt, 4) != 0;
    }

    /** None, one or two keys, which serve as values too. */
    static List<Long> several(long from, long salt) {
        return LongStream.range(0, digest(from, salt, 3))
                .mapToObj(i -> key(from, salt + i + 1))
                .toList();
    }

    /** An odd factor can be undone, so no order of operands is forgotten. */
    static long lift(long value) {
        return new SplittableRandom(value).nextLong() | 1L << 32;
    }

    static long joined(long value, Optional<Long> match) {
        return value * match.map(found -> 2 + digest(found, 0, 11)).orElse(1L);
    }

    static long viewed(Graph.View view, Optional<Long> previous, long delta, Algebra algebra) {
        long total = previous.map(old -> algebra.plus(old, delta)).orElse(delta);
        return switch (view) {
            case DELTA -> delta;
            case FIRST_SEEN -> previous.isEmpty() ? 1 : 0;
            case GROWTH -> value(total, 0) - previous.map(old -> value(old, 0)).orElse(0L);
            case WHOLE -> value(total, delta);
        };
    }
}
