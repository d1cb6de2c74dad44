package dev.tallybird.storm.internal.protocol;

import dev.tallybird.store.OfflineReader;
import dev.tallybird.store.Store;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Follows how far a store's newest version reaches. An event before that is late: reads ignore it until a batch run adds it. */
final class BatchFrontier implements Closeable {
    private static final long REFRESH_MILLIS = 1_000;

    private final @Nullable OfflineReader versions;
    private long refreshAt = Long.MIN_VALUE;
    private long coveredTo = Long.MIN_VALUE;

    BatchFrontier(@Nullable Store<?, ?> store) throws IOException {
        this.versions = store == null || store.offlineLayer().isEmpty()
                ? null
                : store.offlineLayer().get().openReader(store.schema());
    }

    long coveredTo(long now) throws IOException {
        if (versions != null && now >= refreshAt) {
            try (OfflineReader.Version newest = versions.newest().orElse(null)) {
                coveredTo = newest == null ? Long.MIN_VALUE : newest.covered().end();
            }
            refreshAt = now + REFRESH_MILLIS;
        }
        return coveredTo;
    }

    @Override
    public void close() throws IOException {
        if (versions != null) {
            versions.close();
        }
    }
}
