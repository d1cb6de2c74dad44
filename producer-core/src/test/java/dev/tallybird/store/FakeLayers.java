package dev.tallybird.store;

import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.cell.BlockCursor;
import dev.tallybird.cell.Cell;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.KeyBounds;
import dev.tallybird.codec.Codecs;
import dev.tallybird.target.BatchTarget;
import dev.tallybird.target.OnlineTarget;
import dev.tallybird.target.Outbox;
import dev.tallybird.time.BatchId;
import dev.tallybird.time.Batcher;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Both layers of a store of joined strings, in batches of ten milliseconds, that count what is asked of them. */
final class FakeLayers {
    static final StoreSchema<String, String> SCHEMA =
            StoreSchema.of("words", Codecs.string(), Monoids.concatenation(), Batcher.of(Duration.ofMillis(10)));

    final Offline offline = new Offline();
    final Online online = new Online();
    final HybridStore<String, String> store = HybridStore.of(SCHEMA, offline, online);
    /** Readers, versions and cursors that are not yet closed. */
    int open;

    static Cell cell(String key, long tag, String value) {
        return new Cell(HexFormat.of().formatHex(SCHEMA.keyCodec().encode(key)), tag, value);
    }

    private CellCursor cursor(Stream<Cell> cells) {
        open++;
        return new BlockCursor(Cell.block(cells.sorted(Cell.ORDER).toList())) {
            @Override
            public void close() {
                open--;
            }
        };
    }

    private CellCursor cursor(List<Cell> cells, byte[] key) {
        String wanted = HexFormat.of().formatHex(key);
        return cursor(cells.stream().filter(cell -> cell.key().equals(wanted)));
    }

    final class Offline implements OfflineStore, OfflineReader {
        private final List<Published> versions = new ArrayList<>();

        void publish(long end, List<Cell> cells) {
            versions.add(
                    new Published(FakeLayers.this, versions.size() + 1L, new DateRange(Long.MIN_VALUE, end), cells));
        }

        @Override
        public Optional<Version> newest() {
            if (versions.isEmpty()) {
                return Optional.empty();
            }
            open++;
            return Optional.of(versions.get(versions.size() - 1));
        }

        @Override
        public OptionalLong leastRetainedEnd() {
            return versions.stream()
                    .mapToLong(version -> version.covered().end())
                    .min();
        }

        @Override
        public OfflineReader openReader(StoreSchema<?, ?> schema) {
            open++;
            return this;
        }

        @Override
        public void close() {
            open--;
        }

        @Override
        public String describe() {
            return "fake versions";
        }

        @Override
        public BatchTarget target(StoreSchema<?, ?> schema) {
            throw new UnsupportedOperationException();
        }
    }

    private record Published(FakeLayers layers, long number, DateRange covered, List<Cell> cells)
            implements OfflineReader.Version {
        @Override
        public Instant publishedAt() {
            return Instant.EPOCH;
        }

        @Override
        public CellCursor find(byte[] key) {
            return layers.cursor(cells, key);
        }

        @Override
        public CellCursor scan(KeyBounds bounds) {
            return bounds.restrict(layers.cursor(cells.stream()));
        }

        @Override
        public void close() {
            layers.open--;
        }
    }

    final class Online implements OnlineStore, OnlineReader {
        final List<Cell> cells = new ArrayList<>();
        Optional<BatchId> trimmedTo = Optional.empty();
        Runnable beforeRead = () -> {};
        int roundTrips;
        boolean down;

        void add(String key, long batch, String value) {
            cells.add(cell(key, batch, value));
        }

        @Override
        public Snapshot read(List<byte[]> keys) {
            beforeRead.run();
            roundTrips++;
            return new Snapshot(
                    keys.stream().map(key -> cursor(cells, key)).toList(), trimmedTo, Optional.of(Instant.MAX));
        }

        @Override
        public Snapshot scan(KeyBounds bounds) {
            return new Snapshot(List.of(bounds.restrict(cursor(cells.stream()))), trimmedTo, Optional.of(Instant.MAX));
        }

        @Override
        public void trim(StoreSchema<?, ?> schema, BatchId firstKept) {
            trimmedTo = Optional.of(firstKept);
            cells.removeIf(cell -> cell.tag() < firstKept.number());
        }

        @Override
        public OnlineReader openReader(StoreSchema<?, ?> schema) throws IOException {
            if (down) {
                throw new IOException("down");
            }
            open++;
            return this;
        }

        @Override
        public void close() {
            open--;
        }

        @Override
        public String describe() {
            return "fake cells";
        }

        @Override
        public OnlineTarget target(StoreSchema<?, ?> schema) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Outbox outbox(StoreSchema<?, ?> schema) {
            throw new UnsupportedOperationException();
        }
    }
}
