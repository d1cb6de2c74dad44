package dev.tallybird.function;

import java.io.Serializable;

/** Turns a value into any number of keyed values. */
@FunctionalInterface
public interface ToPairs<T, K, V> extends Serializable {
    void apply(T value, Emitter<K, V> out);

    /** Takes keyed values, during the call that it was passed to. */
    @FunctionalInterface
    interface Emitter<K, V> {
        /** Neither may be null, and {@code value} must not change afterwards. */
        void emit(K key, V value);
    }
}
