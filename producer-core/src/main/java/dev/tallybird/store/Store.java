package dev.tallybird.store;

import dev.tallybird.StoreSchema;
import java.io.Serializable;
import java.util.Optional;

/**
 * An engine-neutral description of where a sum is kept. Equal stores are one output of a job. The batch platform needs
 * an offline layer and Storm an online one; {@link HybridStore} has both.
 */
public sealed interface Store<K, V> extends Serializable permits HybridStore, PartialStore {
    StoreSchema<K, V> schema();

    Optional<OfflineStore> offlineLayer();

    Optional<OnlineStore> onlineLayer();

    /** Opens a client that reads the sum of the layers. A layer that nothing has written yet is empty. */
    default StoreClient<K, V> openClient() {
        return StoreClient.open(this);
    }

    /** This store without its online layer. */
    default Store<K, V> offlineOnly() {
        return new PartialStore<>(schema(), offlineLayer().orElse(null), null);
    }

    /** This store without its offline layer. Its client reads every batch that the online layer holds. */
    default Store<K, V> onlineOnly() {
        return new PartialStore<>(schema(), null, onlineLayer().orElse(null));
    }

    /** A store for unit tests, which only the memory platform accepts. */
    static <K, V> Store<K, V> inMemory(StoreSchema<K, V> schema) {
        return new PartialStore<>(schema, null, null);
    }

    static <K, V> Store<K, V> offline(StoreSchema<K, V> schema, OfflineStore layer) {
        return new PartialStore<>(schema, layer, null);
    }

    static <K, V> Store<K, V> online(StoreSchema<K, V> schema, OnlineStore layer) {
        return new PartialStore<>(schema, null, layer);
    }
}
