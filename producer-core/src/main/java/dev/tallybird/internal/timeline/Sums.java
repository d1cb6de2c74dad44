package dev.tallybird.internal.timeline;

import static java.util.Objects.requireNonNull;

import dev.tallybird.StoreSchema;
import dev.tallybird.SumException;
import org.jspecify.annotations.Nullable;

/** Adds single values, and says which key a failure belongs to. */
public final class Sums {
    private Sums() {}

    public static <K, V> V plus(StoreSchema<K, V> schema, K key, @Nullable V older, V newer) {
        try {
            return older == null ? newer : requireNonNull(schema.semigroup().plus(older, newer), "plus returned null");
        } catch (RuntimeException e) {
            throw new SumException(schema, schema.keyCodec().encode(key), e);
        }
    }
}
