package dev.tallybird.services;

import dev.tallybird.service.Service;
import dev.tallybird.service.Timeline;
import dev.tallybird.store.Store;
import java.util.Optional;

/** A service whose answers the platform works out from its updates. */
record TimelineService<T, K, W>(String kind, Timeline<T, K, W> updates) implements Service<K, W> {
    @Override
    public String describe() {
        return kind + " " + updates.source().describe();
    }

    /** A job that sums into the store itself would otherwise wait for deltas that only it can write. */
    @Override
    public Optional<Store<K, W>> store() {
        return updates.rule() instanceof Timeline.Sum<K, W> sum ? Optional.of(sum.snapshots()) : Optional.empty();
    }

    @Override
    public Optional<Timeline<?, K, W>> timeline() {
        return Optional.of(updates);
    }
}
