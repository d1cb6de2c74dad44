package dev.tallybird.testkit;

import dev.tallybird.Pair;
import dev.tallybird.StoreSchema;
import dev.tallybird.Timed;
import dev.tallybird.codec.Codec;
import dev.tallybird.store.Coverage;
import dev.tallybird.store.Reading;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A store's two layers in a {@link JobDriver}, each summed from the deltas on its side of the version's end. */
final class Layers<K, V> {
    private final StoreSchema<K, V> schema;
    private final Coverage coverage;
    private final SortedMap<K, V> offline;
    private final SortedMap<K, V> online;

    Layers(
            StoreSchema<K, V> schema,
            Coverage coverage,
            List<Timed<Pair<K, V>>> atBatchRun,
            List<Timed<Pair<K, V>>> all) {
        this.schema = schema;
        this.coverage = coverage;
        long end = coverage.offline().map(version -> version.covered().end()).orElse(Long.MIN_VALUE);
        this.offline = sum(atBatchRun.stream().filter(delta -> delta.time() < end), end);
        this.online = sum(all.stream().filter(delta -> delta.time() >= end), end);
    }

    Reading<K, V> read(K key) {
        return new Reading<>(
                key,
                Optional.ofNullable(offline.get(key)),
                Optional.ofNullable(online.get(key)),
                Optional.ofNullable(totals().get(key)),
                coverage);
    }

    SortedMap<K, V> totals() {
        var totals = new TreeMap<>(offline);
        online.forEach((key, value) -> totals.merge(key, value, schema.semigroup()::plus));
        return totals;
    }

    private SortedMap<K, V> sum(Stream<Timed<Pair<K, V>>> deltas, long end) {
        Codec<K> keys = schema.keyCodec();
        Codec<V> values = schema.semigroup().codec();
        var sums = new TreeMap<K, V>(Comparator.comparing(keys::encode, Arrays::compareUnsigned));
        deltas.map(Timed::value)
                .filter(delta ->
                        coverage.offline().isEmpty() || !schema.expiry().hasExpired(delta.key(), end))
                .forEach(delta ->
                        sums.merge(stored(keys, delta.key()), stored(values, delta.value()), schema.semigroup()::plus));
        sums.replaceAll((key, sum) -> stored(values, sum));
        return sums;
    }

    private static <T> T stored(Codec<T> codec, T value) {
        return codec.decode(codec.encode(value));
    }
}
