package dev.tallybird.algebra;

import java.io.Serializable;

/** How a {@link Product}'s values come apart and go together. */
interface Shape<T> extends Serializable {
    Object part(T value, int index);

    /** Takes ownership of {@code parts}. */
    T build(Object[] parts);

    /** Whether {@link #word} is quicker than {@link #part}. */
    default boolean isPrimitive(int index) {
        return false;
    }

    /** A primitive part, as the state of a {@link WordSemigroup}. */
    default long word(T value, int index) {
        throw new IllegalArgumentException("part " + index + " is not primitive");
    }
}
