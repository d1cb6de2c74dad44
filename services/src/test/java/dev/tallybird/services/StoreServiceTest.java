package dev.tallybird.services;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.cell.BlockCursor;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.KeyBounds;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codecs;
import dev.tallybird.internal.timeline.Snapshot;
import dev.tallybird.service.Lookup;
import dev.tallybird.service.Service;
import dev.tallybird.store.OnlineReader;
import dev.tallybird.store.OnlineStore;
import dev.tallybird.store.Store;
import dev.tallybird.target.OnlineTarget;
import dev.tallybird.target.Outbox;
import dev.tallybird.time.BatchId;
import dev.tallybird.time.Batcher;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class StoreServiceTest {
    private final OneKey layer = new OneKey();
    private final Service<byte[], Long> service = Services.store(
                    Store.online(StoreSchema.of("counts", Codecs.bytes(), Monoids.longSum(), Batcher.single()), layer))
            .withRetries(1, Duration.ofMillis(1));

    @Test
    void answersWithThePresentTotal() throws IOException {
        assertThat(service.history()).isEmpty();
        assertThat(service.describe()).isEqualTo("store 'counts'");
        try (Lookup<byte[], Long> lookup = service.present().orElseThrow().open()) {
            layer.add(2);
            assertThat(lookup.find(new byte[] {7}, Long.MIN_VALUE)).contains(2L);
            layer.add(3);
            assertThat(lookup.find(new byte[] {7}, Long.MIN_VALUE)).contains(5L);
            assertThat(lookup.find(new byte[] {8}, 0)).isEmpty();
        }
        assertThat(layer.closed).isTrue();
    }

    @Test
    void anUnreachableStoreGivesACheckedException() throws IOException {
        try (Lookup<byte[], Long> lookup = service.present().orElseThrow().open()) {
            layer.add(2);
            assertThat(lookup.find(new byte[] {7}, 0)).contains(2L);

            layer.down = true;
            assertThatThrownBy(() -> lookup.find(new byte[] {7}, 0))
                    .isInstanceOf(IOException.class)
                    .hasMessage("store 'counts' failed 2 times: java.io.IOException: down");

            layer.down = false;
            assertThat(lookup.find(new byte[] {7}, 0)).contains(2L);
        }
    }

    private static final class OneKey implements OnlineStore, OnlineReader {
        private static final byte[] KEY = Codecs.bytes().encode(new byte[] {7});
        private final ByteWriter block = new ByteWriter();
        volatile boolean down;
        boolean closed;

        void add(long value) {
            Codecs.bytes().write(KEY, block);
            block.writeLong(0);
            Codecs.bytes().write(Codecs.longs().encode(value), block);
        }

        @Override
        public OnlineReader openReader(StoreSchema<?, ?> schema) throws IOException {
            requireUp();
            return this;
        }

        @Override
        public Snapshot read(List<byte[]> keys) throws IOException {
            requireUp();
            List<CellCursor> cells = keys.stream()
                    .map(key -> Arrays.equals(key, KEY) ? new BlockCursor(block.toByteArray()) : CellCursor.empty())
                    .toList();
            return new Snapshot(cells, Optional.empty(), Optional.empty());
        }

        @Override
        public void close() throws IOException {
            requireUp();
            closed = true;
        }

        private void requireUp() throws IOException {
            if (down) {
                throw new IOException("down");
            }
        }

        @Override
        public String describe() {
            return "one key";
        }

        @Override
        public Snapshot scan(KeyBounds bounds) {
            throw new UnsupportedOperationException();
        }

        @Override
        public OnlineTarget target(StoreSchema<?, ?> schema) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Outbox outbox(StoreSchema<?, ?> schema) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void trim(StoreSchema<?, ?> schema, BatchId firstKept) {
            throw new UnsupportedOperationException();
        }
    }
}
