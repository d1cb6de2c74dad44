package dev.tallybird.internal.timeline;

import dev.tallybird.StoreSchema;
import dev.tallybird.TallybirdException;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.FoldedCursor;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.store.OfflineReader;
import dev.tallybird.store.Store;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One version of a store, as a task can find it again.
 *
 * @param end the time before which it holds all events
 */
public record Snapshot<K, V>(Store<K, V> store, long number, long end) implements Serializable {
    public Reader<K, V> open() throws IOException {
        OfflineReader versions = store.offlineLayer().orElseThrow().openReader(store.schema());
        OfflineReader.Version version = null;
        try {
            version = versions.newestEndingBy(end).orElse(null);
            if (version == null || version.number() != number) {
                throw new TallybirdException("another run changed store '"
                        + store.schema().name() + "' while this one was reading it. Run the job again");
            }
            return new Reader<>(store.schema(), versions, version);
        } catch (IOException | RuntimeException e) {
            try (versions;
                    OfflineReader.Version unused = version) {
                throw e;
            }
        }
    }

    /** Reads totals from the version. */
    public record Reader<K, V>(StoreSchema<K, V> schema, OfflineReader versions, OfflineReader.Version version)
            implements Closeable {
        public @Nullable V totalOf(byte[] key) throws IOException {
            // Merges may have dropped some cells of an expired key and not yet the others.
            if (schema.expires()
                    && schema.expiry()
                            .hasExpired(
                                    schema.keyCodec().decode(key),
                                    version.covered().end())) {
                return null;
            }
            try (CellCursor total = FoldedCursor.byKey(version.find(key), schema)) {
                return total.advance() ? schema.semigroup().codec().read(total.value(new ByteReader())) : null;
            }
        }

        @Override
        public void close() throws IOException {
            try (versions) {
                version.close();
            }
        }
    }
}
