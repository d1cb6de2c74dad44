package dev.tallybird;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;

/** A key and its value. */
public record Pair<K, V>(K key, V value) implements Serializable {
    public Pair {
        requireNonNull(key, "a pair's key is null");
        requireNonNull(value, "a pair's value is null");
    }

    public static <K, V> Pair<K, V> of(K key, V value) {
        return new Pair<>(key, value);
    }
}
