package dev.tallybird.store;

import dev.tallybird.StoreSchema;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

record PartialStore<K, V>(
        StoreSchema<K, V> schema,
        @Nullable OfflineStore offline,
        @Nullable OnlineStore online) implements Store<K, V> {
    @Override
    public Optional<OfflineStore> offlineLayer() {
        return Optional.ofNullable(offline);
    }

    @Override
    public Optional<OnlineStore> onlineLayer() {
        return Optional.ofNullable(online);
    }
}
