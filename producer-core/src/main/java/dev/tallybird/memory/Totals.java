package dev.tallybird.memory;

import static java.util.Objects.requireNonNull;

import dev.tallybird.Change;
import dev.tallybird.StoreSchema;
import dev.tallybird.codec.Codec;
import dev.tallybird.internal.timeline.Sums;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One store's totals, and what each was before the latest instant that touched it. Deltas come in the order of their times. */
final class Totals<K, V> {
    private final StoreSchema<K, V> schema;
    // A key is its encoded bytes, held as a string of one character for each.
    private final Map<String, Total> byKey = new HashMap<>();

    Totals(StoreSchema<K, V> schema) {
        this.schema = schema;
    }

    Change<V> add(K key, V delta, long time, boolean fromLoop) {
        if (byKey.isEmpty()) {
            schema.requireSelfDelimiting(key);
        }
        Total total = byKey.computeIfAbsent(bytesOf(key), bytes -> new Total());
        var change = new Change<>(Optional.ofNullable(total.now), delta);
        if (total.instant != time) {
            total.instant = time;
            total.earlier = total.now;
            total.earlierAndLooped = total.now;
        }
        total.now = Sums.plus(schema, key, total.now, delta);
        if (fromLoop) {
            total.earlierAndLooped = Sums.plus(schema, key, total.earlierAndLooped, delta);
        }
        return change;
    }

    Optional<V> seenAt(K key, long time, boolean inLoop) {
        Total total = byKey.get(bytesOf(key));
        if (total == null) {
            return Optional.empty();
        }
        return Optional.ofNullable(total.instant < time ? total.now : inLoop ? total.earlierAndLooped : total.earlier);
    }

    SortedMap<K, V> decoded() {
        Codec<K> keys = schema.keyCodec();
        Codec<V> values = schema.semigroup().codec();
        var decoded = new TreeMap<K, V>(Comparator.comparing(keys::encode, Arrays::compareUnsigned));
        byKey.forEach((key, total) -> decoded.put(
                keys.decode(key.getBytes(StandardCharsets.ISO_8859_1)),
                values.decode(values.encode(requireNonNull(total.now)))));
        return Collections.unmodifiableSortedMap(decoded);
    }

    private String bytesOf(K key) {
        byte[] encoded = schema.keyCodec().encode(key);
        StoreSchema.requireKeyFits(encoded.length);
        return new String(encoded, StandardCharsets.ISO_8859_1);
    }

    private final class Total {
        long instant = Long.MIN_VALUE;

        @Nullable
        V now;

        @Nullable
        V earlier;

        @Nullable
        V earlierAndLooped;
    }
}
