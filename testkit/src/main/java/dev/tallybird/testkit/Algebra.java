package dev.tallybird.testkit;

import dev.tallybird.algebra.Monoids;
import dev.tallybird.algebra.Semigroup;
import dev.tallybird.codec.Codecs;

/** The ways in which random graphs add longs. */
enum Algebra {
    SUM,
    MAX,
    /** Composes maps {@code x -> ax + b} over ints, with {@code a} in the high half. It does not commute. */
    AFFINE;

    long plus(long older, long newer) {
        return switch (this) {
            case SUM -> older + newer;
            case MAX -> Math.max(older, newer);
            case AFFINE -> {
                long factor = newer >> 32;
                yield (factor * (older >> 32)) << 32 | ((factor * older + newer) & 0xFFFF_FFFFL);
            }
        };
    }

    Semigroup<Long> semigroup() {
        return switch (this) {
            case SUM -> Monoids.longSum();
            case MAX -> Semigroup.commutative("max", Codecs.longs(), this::plus);
            case AFFINE -> Semigroup.of("affine", Codecs.longs(), this::plus);
        };
    }
}
