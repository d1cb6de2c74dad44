package dev.tallybird.store;

import dev.tallybird.Pair;
import dev.tallybird.StoreSchema;
import dev.tallybird.cell.KeyBounds;
import dev.tallybird.internal.rank.Greatest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a store: the newest version, plus the online cells of the batches after it. It follows new versions and commits
 * by itself, and no clock takes part. Thread-safe.
 *
 * <p>A read throws {@link TallybirdException} if neither layer holds some batch, and {@link UncheckedIOException} if a
 * layer cannot be reached. It never skips a batch.
 */
public final class StoreClient<K, V> implements AutoCloseable {
    private final StoreSchema<K, V> schema;
    private final @Nullable OfflineReader offline;
    private final @Nullable OnlineReader online;

    private StoreClient(StoreSchema<K, V> schema, @Nullable OfflineReader offline, @Nullable OnlineReader online) {
        this.schema = schema;
        this.offline = offline;
        this.online = online;
    }

    static <K, V> StoreClient<K, V> open(Store<K, V> store) {
        StoreSchema<K, V> schema = store.schema();
        try {
            OfflineReader offline = store.offlineLayer().isEmpty()
                    ? null
                    : store.offlineLayer().get().openReader(schema);
            try {
                return new StoreClient<>(
                        schema,
                        offline,
                        store.onlineLayer().isEmpty()
                                ? null
                                : store.onlineLayer().get().openReader(schema));
            } catch (IOException | RuntimeException e) {
                try (offline) {
                    throw e;
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The key's total, or nothing if no event has touched it. */
    public Optional<V> get(K key) {
        return read(key).total();
    }

    /** The key's total with its parts. */
    public Reading<K, V> read(K key) {
        return readAll(List.of(key)).get(0);
    }

    /** A reading for each key, in their order, from one version and one online round trip. */
    public List<Reading<K, V>> readAll(List<K> keys) {
        List<byte[]> encoded = keys.stream().map(schema.keyCodec()::encode).toList();
        try (HybridRead<K, V> read = begin(reader -> reader.read(encoded))) {
            var readings = new ArrayList<Reading<K, V>>(keys.size());
            for (int i = 0; i < keys.size(); i++) {
                readings.add(read.find(i, keys.get(i), encoded.get(i)));
            }
            return readings;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Streams a reading of every key that has a total, in the order of the keys' bytes. */
    public void forEach(Consumer<? super Reading<K, V>> action) {
        forEach(KeyRange.all(), action);
    }

    /** Like {@link #forEach(Consumer)}, for some keys. Returns what the read covered. */
    public Coverage forEach(KeyRange<K> keys, Consumer<? super Reading<K, V>> action) {
        KeyBounds bounds = keys.boundsIn(schema.keyCodec());
        try (HybridRead<K, V> read = begin(reader -> reader.scan(bounds))) {
            read.scan(bounds, keys::admits, action);
            return read.coverage();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The keys with the greatest totals, greatest first and then by key. It reads all of {@code keys}, and holds only {@code count}. */
    public List<Pair<K, V>> top(int count, KeyRange<K> keys, Comparator<? super V> order) {
        var greatest = new Greatest<Pair<K, V>>(count, Comparator.comparing(Pair::value, order));
        forEach(
                keys,
                reading ->
                        greatest.accept(Pair.of(reading.key(), reading.total().orElseThrow())));
        return greatest.result();
    }

    /** What a read would cover now. */
    public Coverage coverage() {
        try (HybridRead<K, V> read = begin(reader -> reader.read(List.of()))) {
            return read.coverage();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try (offline) {
            if (online != null) {
                online.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads the cells before the version: a trim follows a publication, so that version covers any trim seen. */
    private HybridRead<K, V> begin(OnlineFetch fetch) throws IOException {
        OnlineReader.Snapshot cells = online == null ? null : fetch.from(online);
        OfflineReader.Version version = null;
        try {
            version = offline == null ? null : offline.newest().orElse(null);
            var read = new HybridRead<>(schema, version, cells);
            if (offline != null) {
                read.requireNoGap();
            }
            return read;
        } catch (IOException | RuntimeException e) {
            try (cells;
                    OfflineReader.Version unused = version) {
                throw e;
            }
        }
    }

    private interface OnlineFetch {
        OnlineReader.Snapshot from(OnlineReader reader) throws IOException;
    }
}
