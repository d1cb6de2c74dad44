package dev.tallybird.store;

import dev.tallybird.StoreSchema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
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
        try (HybridRead<K, V> read = begin(OnlineReader::scan)) {
            read.scan(action);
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
