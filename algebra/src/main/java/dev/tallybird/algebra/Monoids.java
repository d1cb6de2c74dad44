package dev.tallybird.algebra;

import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import java.math.BigDecimal;

/** The built-in monoids. */
public final class Monoids {
    private Monoids() {}

    /** Adds longs. Overflow throws {@link ArithmeticException}; it never wraps. */
    public static Monoid<Long> longSum() {
        return new LongSum();
    }

    /** Adds doubles. Rounding makes the last digits depend on grouping, so platforms may differ in them. */
    public static Monoid<Double> doubleSum() {
        return new DoubleSum();
    }

    /** Adds decimals exactly. */
    public static Monoid<BigDecimal> decimalSum() {
        return new FunctionMonoid<>("decimal-sum", Codecs.decimal(), BigDecimal.ZERO, BigDecimal::add, true);
    }

    /** Joins strings, older first. Does not commute. */
    public static Monoid<String> concatenation() {
        return new FunctionMonoid<>("concatenation", Codecs.string(), "", String::concat, false);
    }

    private record FunctionMonoid<T>(
            String id, Codec<T> codec, T zero, Semigroup.Plus<T> operation, boolean isCommutative)
            implements Monoid<T> {
        @Override
        public T plus(T older, T newer) {
            return operation.apply(older, newer);
        }
    }
}
