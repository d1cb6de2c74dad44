package dev.tallybird.function;

import java.io.Serializable;

/** Turns a value into another, never null. */
@FunctionalInterface
public interface Fn<T, U> extends Serializable {
    U apply(T value);
}
