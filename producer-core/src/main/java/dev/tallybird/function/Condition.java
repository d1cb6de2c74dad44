package dev.tallybird.function;

import java.io.Serializable;

/** Decides whether a value stays. */
@FunctionalInterface
public interface Condition<T> extends Serializable {
    boolean test(T value);
}
