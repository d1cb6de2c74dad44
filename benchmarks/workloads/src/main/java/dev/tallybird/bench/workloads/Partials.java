package dev.tallybird.bench.workloads;

import java.util.function.BiConsumer;

/** Hand-written pre-aggregation: sums lines in memory, with no boxed value per event. */
public interface Partials<K, V> {
    void add(String line);

    int size();

    /** Hands over every sum and forgets it. */
    void drain(BiConsumer<K, V> out);
}
