package dev.tallybird.internal.sum;

import static java.util.Objects.requireNonNull;

import dev.tallybird.StoreSchema;
import dev.tallybird.SumException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds a key's values, and says which key a failure belongs to. */
public final class Addition {
    private Addition() {}

    public static <K, V> V plus(StoreSchema<K, V> schema, K key, @Nullable V older, V newer) {
        try {
            return older == null ? newer : requireNonNull(schema.semigroup().plus(older, newer), "plus returned null");
        } catch (RuntimeException e) {
            throw new SumException(schema, schema.keyCodec().encode(key), e);
        }
    }

    /** The sum of at least one value, in linear time. */
    public static <K, V> V of(StoreSchema<K, V> schema, K key, List<V> oldestFirst) {
        try {
            return oldestFirst.size() == 1
                    ? oldestFirst.get(0)
                    : schema.semigroup().sumAll(oldestFirst);
        } catch (RuntimeException e) {
            throw new SumException(schema, schema.keyCodec().encode(key), e);
        }
    }
}
