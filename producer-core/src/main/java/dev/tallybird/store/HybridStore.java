package dev.tallybird.store;

import dev.tallybird.StoreSchema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.OptionalLong;

/** A store that batch runs and a topology both write. A read is the newest version plus the online batches after it. */
public record HybridStore<K, V>(StoreSchema<K, V> schema, OfflineStore offline, OnlineStore online)
        implements Store<K, V> {
    public static <K, V> HybridStore<K, V> of(StoreSchema<K, V> schema, OfflineStore offline, OnlineStore online) {
        return new HybridStore<>(schema, offline, online);
    }

    @Override
    public Optional<OfflineStore> offlineLayer() {
        return Optional.of(offline);
    }

    @Override
    public Optional<OnlineStore> onlineLayer() {
        return Optional.of(online);
    }

    /** Frees the online cells that every retained version covers. Reads do not change. */
    public void trim() {
        try (OfflineReader versions = offline.openReader(schema)) {
            OptionalLong coveredTo = versions.leastRetainedEnd();
            if (coveredTo.isPresent()) {
                online.trim(schema, schema.batcher().firstBatchFrom(coveredTo.getAsLong()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
