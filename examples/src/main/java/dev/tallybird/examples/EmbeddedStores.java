package dev.tallybird.examples;

import dev.tallybird.StoreSchema;
import dev.tallybird.rocksdb.RocksDbStore;
import dev.tallybird.store.HybridStore;
import dev.tallybird.versioned.VersionedStore;
import java.nio.file.Path;

/** Stores that need no server. */
public final class EmbeddedStores {
    private EmbeddedStores() {}

    /** A hybrid store with both layers under {@code directory}. */
    public static <K, V> HybridStore<K, V> at(Path directory, StoreSchema<K, V> schema) {
        return HybridStore.of(schema, offline(directory), RocksDbStore.at(directory.resolve("online")));
    }

    static VersionedStore offline(Path directory) {
        return VersionedStore.at(directory.resolve("offline"));
    }
}
