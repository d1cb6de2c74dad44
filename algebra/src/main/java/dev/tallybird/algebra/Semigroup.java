package dev.tallybird.algebra;

import dev.tallybird.codec.Codec;
import java.io.Serializable;

/**
 * An associative way to add two values, and the codec that stores the result.
 *
 * <p>Values are immutable: {@link #plus} changes neither operand. Implementations are thread-safe.
 */
public interface Semigroup<T> extends Serializable {
    /** Names the operation. Stores record it and refuse another, so it must change whenever the meaning does. */
    String id();

    Codec<T> codec();

    /** Adds two values. Must be associative, and must not return null. */
    T plus(T older, T newer);

    /** Whether the order of operands never matters. If so, batch jobs need not sort a key's events by time. */
    default boolean isCommutative() {
        return false;
    }

    /** Makes working space for many running sums. An override is only a fast path: it must agree with {@link #plus}. */
    default Accumulator<T> newAccumulator() {
        return new ObjectAccumulator<>(this);
    }

    /**
     * Adds many values, oldest first, in an accumulator. For collections and text the cost is linear, where repeated
     * {@link #plus} is quadratic.
     *
     * @throws java.util.NoSuchElementException if there are none and this is no {@link Monoid}
     */
    default T sumAll(Iterable<? extends T> values) {
        var total = new Total<>(this);
        values.forEach(total::add);
        return total.result();
    }

    /** A semigroup that is not assumed to commute. */
    static <T> Semigroup<T> of(String id, Codec<T> codec, Plus<T> plus) {
        return new FunctionSemigroup<>(id, codec, plus, false);
    }

    /** A semigroup whose operands may be added in any order. */
    static <T> Semigroup<T> commutative(String id, Codec<T> codec, Plus<T> plus) {
        return new FunctionSemigroup<>(id, codec, plus, true);
    }

    /** The operation alone, as a serializable function. */
    @FunctionalInterface
    interface Plus<T> extends Serializable {
        T apply(T older, T newer);
    }
}
