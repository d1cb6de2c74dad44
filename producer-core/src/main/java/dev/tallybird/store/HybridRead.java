package dev.tallybird.store;

import dev.tallybird.StoreSchema;
import dev.tallybird.TallybirdException;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.KeyBounds;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.internal.sum.Addition;
import dev.tallybird.time.BatchId;
import dev.tallybird.time.DateRange;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One version and one online snapshot, added up key by key. */
final class HybridRead<K, V> implements Closeable {
    private final StoreSchema<K, V> schema;
    private final OfflineReader.@Nullable Version version;
    private final OnlineReader.@Nullable Snapshot snapshot;
    private final long firstOnlineBatch;
    private final Coverage coverage;
    private final ByteReader reader = new ByteReader();
    private final List<V> values = new ArrayList<>();

    HybridRead(
            StoreSchema<K, V> schema,
            OfflineReader.@Nullable Version version,
            OnlineReader.@Nullable Snapshot snapshot) {
        this.schema = schema;
        this.version = version;
        this.snapshot = snapshot;
        this.firstOnlineBatch = version == null
                ? Long.MIN_VALUE
                : schema.batcher().firstBatchFrom(version.covered().end()).number();
        this.coverage = new Coverage(
                Optional.ofNullable(version)
                        .map(read -> new Coverage.Offline(read.number(), read.covered(), read.publishedAt())),
                snapshot == null ? Optional.empty() : snapshot.committedAt());
    }

    void requireNoGap() {
        BatchId trimmedTo = snapshot == null ? null : snapshot.trimmedTo().orElse(null);
        if (trimmedTo != null && trimmedTo.number() > firstOnlineBatch) {
            var missing = new DateRange(
                    version == null ? Long.MIN_VALUE : version.covered().end(),
                    schema.batcher().startOf(trimmedTo));
            throw new TallybirdException("store '" + schema.name() + "' is missing " + missing
                    + ": the online layer was trimmed and no version covers it. Run the batch job");
        }
    }

    Reading<K, V> find(int index, K key, byte[] encodedKey) throws IOException {
        try (CellCursor cells = version == null ? CellCursor.empty() : version.find(encodedKey)) {
            return read(key, encodedKey, true, new Layer(cells, Long.MIN_VALUE), onlineLayer(index));
        }
    }

    Coverage coverage() {
        return coverage;
    }

    void scan(KeyBounds bounds, Predicate<K> wanted, Consumer<? super Reading<K, V>> action) throws IOException {
        try (CellCursor cells = version == null ? CellCursor.empty() : version.scan(bounds)) {
            var offline = new Layer(cells, Long.MIN_VALUE);
            Layer online = onlineLayer(0);
            while (offline.hasCell || online.hasCell) {
                byte[] key = (offline.precedes(online) ? offline : online).cells.copyKey();
                K decoded = schema.keyCodec().decode(key);
                Reading<K, V> reading = read(decoded, key, wanted.test(decoded), offline, online);
                if (reading.total().isPresent()) {
                    action.accept(reading);
                }
            }
        }
    }

    @Override
    public void close() throws IOException {
        try (version) {
            if (snapshot != null) {
                snapshot.close();
            }
        }
    }

    private Layer onlineLayer(int index) {
        return new Layer(
                snapshot == null ? CellCursor.empty() : snapshot.cells().get(index), firstOnlineBatch);
    }

    private Reading<K, V> read(K key, byte[] encodedKey, boolean wanted, Layer offline, Layer online) {
        boolean counts = wanted
                && (version == null
                        || !schema.expiry().hasExpired(key, version.covered().end()));
        V older = offline.sum(key, encodedKey, counts);
        V newer = online.sum(key, encodedKey, counts);
        V total = newer == null ? older : Addition.plus(schema, key, older, newer);
        return new Reading<>(
                key, Optional.ofNullable(older), Optional.ofNullable(newer), Optional.ofNullable(total), coverage);
    }

    private final class Layer {
        final CellCursor cells;
        final long firstTag;
        boolean hasCell;

        Layer(CellCursor cells, long firstTag) {
            this.cells = cells;
            this.firstTag = firstTag;
            this.hasCell = cells.advance();
        }

        boolean precedes(Layer other) {
            return !other.hasCell
                    || (hasCell
                            && cells.compareKey(
                                            other.cells.keyArray(), other.cells.keyOffset(), other.cells.keyLength())
                                    < 0);
        }

        /** Consumes the cells of {@code key}, if they are next, and adds them up if they count. */
        @Nullable
        V sum(K key, byte[] encoded, boolean counts) {
            values.clear();
            for (; hasCell && cells.compareKey(encoded, 0, encoded.length) == 0; hasCell = cells.advance()) {
                if (counts && cells.tag() >= firstTag) {
                    values.add(schema.semigroup().codec().read(cells.value(reader)));
                }
            }
            return values.isEmpty() ? null : Addition.of(schema, key, values);
        }
    }
}
