package dev.tallybird.algebra;

import java.io.Serializable;

/** A serializable function that never returns null. */
@FunctionalInterface
public interface Mapping<T, U> extends Serializable {
    U apply(T value);
}
