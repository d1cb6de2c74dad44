package dev.tallybird.algebra;

import dev.tallybird.codec.Codec;
import java.util.Map;

/**
 * The built-in operations that have no zero. {@link Monoids#optional} gives them one.
 *
 * <p>Where values tie for least or greatest, the one whose encoding sorts first wins, so the result never depends on order.
 */
public final class Semigroups {
    private Semigroups() {}

    /** The least value. Doubles compare as {@link Double#compare} has it, with NaN greatest. */
    public static <T extends Comparable<? super T>> Semigroup<T> min(Codec<T> codec) {
        return Extreme.natural("min", codec, false);
    }

    /** The greatest value. Doubles compare as {@link Double#compare} has it, with NaN greatest. */
    public static <T extends Comparable<? super T>> Semigroup<T> max(Codec<T> codec) {
        return Extreme.natural("max", codec, true);
    }

    /** The value with the least key. {@code keyName} stands for the function in the id, so it must change when that does. */
    public static <T, K extends Comparable<? super K>> Semigroup<T> minBy(
            Codec<T> codec, String keyName, Mapping<? super T, ? extends K> key) {
        return new Extreme<>("min-by(" + keyName + ")", new Ranking<T, K>(codec, key, false));
    }

    /** The value with the greatest key. {@code keyName} is as for {@link #minBy}. */
    public static <T, K extends Comparable<? super K>> Semigroup<T> maxBy(
            Codec<T> codec, String keyName, Mapping<? super T, ? extends K> key) {
        return new Extreme<>("max-by(" + keyName + ")", new Ranking<T, K>(codec, key, true));
    }

    /** The oldest value. Does not commute; {@link #minBy} a time does. */
    public static <T> Semigroup<T> first(Codec<T> codec) {
        return Semigroup.of("first", codec, (older, newer) -> older);
    }

    /** The newest value. Does not commute; {@link #maxBy} a time does. */
    public static <T> Semigroup<T> last(Codec<T> codec) {
        return Semigroup.of("last", codec, (older, newer) -> newer);
    }

    /**
     * Sums each component of a record with the semigroup given for its name. Commutes if they all do. The record's constructor
     * must keep its arguments as they are, since partial sums do not pass through it.
     *
     * @throws IllegalArgumentException if a name is missing or unknown, or a semigroup is evidently for another type
     */
    public static <R extends Record> Semigroup<R> product(
            Class<R> type, Map<String, ? extends Semigroup<?>> components) {
        return Product.ofRecord(type, components);
    }
}
