package dev.tallybird;

import dev.tallybird.algebra.Semigroup;
import java.util.Optional;

/**
 * What a sum did to one key.
 *
 * @param previous the key's whole total before, history included; absent if nothing had touched the key
 * @param delta what was added. It may be the sum of several events' values, as the platform chooses
 */
public record Change<V>(Optional<V> previous, V delta) {
    /** The key's total after this change. */
    public V total(Semigroup<V> semigroup) {
        return previous.isEmpty() ? delta : semigroup.plus(previous.get(), delta);
    }
}
