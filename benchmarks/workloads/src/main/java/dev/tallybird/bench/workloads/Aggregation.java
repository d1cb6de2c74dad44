package dev.tallybird.bench.workloads;

import java.io.Serializable;
import java.util.function.BiConsumer;

/** A commutative workload, in the terms that a peer's job needs. */
public interface Aggregation<K, V> extends Serializable {
    /** Applies the user function to one line. */
    void pairs(String line, BiConsumer<K, V> out);

    V plus(V left, V right);

    /** Returns an empty table for hand-written pre-aggregation. */
    Partials<K, V> partials();

    default String row(K key, V value) {
        return Rows.of(key, value);
    }
}
