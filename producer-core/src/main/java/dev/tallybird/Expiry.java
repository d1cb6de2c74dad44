package dev.tallybird;

import java.io.Serializable;

/**
 * Says when a store gives a key up. Time here is how far the newest version reaches, never the clock, so every reader agrees.
 * From then on reads find nothing for the key, and batch runs free its space.
 */
public interface Expiry<K> extends Serializable {
    /** Names the rule. Stores record it and refuse another, since what they have given up cannot come back. Empty for never. */
    String id();

    /** Whether {@code key} has expired in a version that ends at {@code time}. Once true, it stays so for every later time. */
    boolean hasExpired(K key, long time);

    static <K> Expiry<K> never() {
        return new NeverExpiring<>();
    }
}
