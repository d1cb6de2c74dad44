package dev.tallybird.algebra;

import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The built-in monoids. Operations that have no zero are in {@link Semigroups}. */
public final class Monoids {
    private Monoids() {}

    /** Adds longs. Overflow throws {@link ArithmeticException}; it never wraps. */
    public static Ring<Long> longSum() {
        return new LongSum();
    }

    /** Adds ints. Overflow throws {@link ArithmeticException}; it never wraps. */
    public static Ring<Integer> intSum() {
        return new IntSum();
    }

    /** Adds doubles. Rounding makes the last digits depend on grouping, so platforms may differ in them. */
    public static Ring<Double> doubleSum() {
        return new DoubleSum();
    }

    /** Adds decimals exactly. */
    public static Ring<BigDecimal> decimalSum() {
        return new DecimalSum();
    }

    public static Ring<BigInteger> bigIntegerSum() {
        return new BigIntegerSum();
    }

    /** Whether all are true. */
    public static Monoid<Boolean> and() {
        return Logic.AND;
    }

    /** Whether any is true. */
    public static Monoid<Boolean> or() {
        return Logic.OR;
    }

    /** Joins strings, older first. Does not commute. */
    public static Monoid<String> concatenation() {
        return new Concatenation();
    }

    /** Gives any semigroup a zero: the empty optional. */
    public static <T> Monoid<Optional<T>> optional(Semigroup<T> values) {
        return new OptionalSum<>(values);
    }

    /** Joins lists, older first. Does not commute. */
    public static <T> Monoid<List<T>> list(Codec<T> element) {
        return new ListSum<>(Codecs.list(element));
    }

    /** The union of sets. Two elements are the same when their encodings are. */
    public static <T> Monoid<Set<T>> set(Codec<T> element) {
        return new SetUnion<>(element);
    }

    /**
     * The union of maps, adding the values of keys that have the same encoding. Commutes if the values do.
     *
     * <p>A key whose value reaches zero stays. Engines pass a lone value on without adding it to anything, so a rule that
     * dropped zeros would make the keys depend on how the events were grouped.
     */
    public static <K, V> Monoid<Map<K, V>> map(Codec<K> key, Semigroup<V> values) {
        return new MapSum<>(key, values);
    }

    /** Like {@link Semigroups#product}, with a zero made of the components' zeros. */
    public static <R extends Record> Monoid<R> product(Class<R> type, Map<String, ? extends Monoid<?>> components) {
        return (Monoid<R>) Product.ofRecord(type, components);
    }
}
