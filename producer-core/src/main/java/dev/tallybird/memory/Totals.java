package dev.tallybird.memory;

import dev.tallybird.StoreSchema;
import dev.tallybird.internal.sum.Addition;
import dev.tallybird.store.Store;
import dev.tallybird.time.DateRange;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One store's totals, and what each was before the latest instant that touched it. Deltas come in the order of their times. */
final class Totals<K, V> {
    private static final int DELTAS_TO_GATHER = 64;

    private final StoreSchema<K, V> schema;
    private final boolean isRead;
    // A key is its encoded bytes, held as a string of one character for each.
    private final Map<String, Total> byKey = new HashMap<>();
    private long newestTime = Long.MIN_VALUE;

    /** Unless the job itself reads the totals, deltas are gathered and added many at a time, which keeps a sum of sets linear. */
    Totals(StoreSchema<K, V> schema, boolean isRead) {
        this.schema = schema;
        this.isRead = isRead;
    }

    /** Returns the previous total, if the job reads totals. */
    Optional<V> add(K key, V delta, long time, boolean fromLoop) {
        if (byKey.isEmpty()) {
            schema.requireSelfDelimiting(key);
        }
        newestTime = time;
        Total total = byKey.computeIfAbsent(bytesOf(key), bytes -> new Total());
        if (!isRead) {
            total.gather(key, delta);
            return Optional.empty();
        }
        V previous = total.now;
        if (total.instant != time) {
            total.instant = time;
            total.earlier = previous;
            total.earlierAndLooped = previous;
        }
        total.now = Addition.plus(schema, key, previous, delta);
        if (fromLoop) {
            total.earlierAndLooped = Addition.plus(schema, key, total.earlierAndLooped, delta);
        }
        return Optional.ofNullable(previous);
    }

    Optional<V> seenAt(K key, long time, boolean inLoop) {
        Total total = byKey.get(bytesOf(key));
        if (total == null) {
            return Optional.empty();
        }
        return Optional.ofNullable(total.instant < time ? total.now : inLoop ? total.earlierAndLooped : total.earlier);
    }

    /** The totals as a batch run over {@code range} would publish them. */
    Store<K, V> publish(DateRange range) {
        long end = range.hasEnd()
                ? range.end()
                : schema.batcher().rangeOf(schema.batcher().batchOf(newestTime)).end();
        var version = new FixedVersion(new DateRange(range.start(), Math.max(range.start(), end)));
        byKey.forEach((bytes, total) -> {
            byte[] key = bytes.getBytes(StandardCharsets.ISO_8859_1);
            version.put(
                    key,
                    schema.semigroup()
                            .codec()
                            .encode(total.whole(schema.keyCodec().decode(key))));
        });
        return Store.offline(schema, version);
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

        private final List<V> gathered = new ArrayList<>(1);
        private long deltas;

        void gather(K key, V delta) {
            gathered.add(delta);
            // The sum so far is copied each time, so the waits must grow with it.
            if (gathered.size() >= Math.max(DELTAS_TO_GATHER, ++deltas / 8)) {
                V sum = Addition.of(schema, key, gathered);
                gathered.clear();
                gathered.add(sum);
            }
        }

        V whole(K key) {
            return now == null ? Addition.of(schema, key, gathered) : now;
        }
    }
}
