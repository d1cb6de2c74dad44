package dev.tallybird.batch.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.cell.BlockCursor;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.KeyBounds;
import dev.tallybird.cell.WrittenCell;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codecs;
import dev.tallybird.store.OfflineReader;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class AscendingVersionTest {
    private static final long KEYS = 200_000;

    private final Layers layers = new Layers();

    @Test
    void denseKeysAreScannedToTheEndAndBeyond() throws IOException {
        assertFinds(LongStream.range(0, KEYS + 10));
        assertThat(layers.finds).isEqualTo(AscendingVersion.FINDS_BEFORE_SCANNING);
    }

    @Test
    void sparseKeysLeaveTheScanBehind() throws IOException {
        assertFinds(LongStream.range(0, KEYS / 100).map(key -> key * 100));
        // The first finds have saved up enough for the scan to reach some 500 of the 2,000.
        assertThat(layers.finds).isBetween(1400L, 1600L);
    }

    @Test
    void theScanCatchesUpAfterAGap() throws IOException {
        assertFinds(LongStream.concat(LongStream.range(0, 1100), LongStream.range(KEYS / 2, KEYS)));
        assertThat(layers.finds).isBetween(AscendingVersion.FINDS_BEFORE_SCANNING + 1L, KEYS / 40);
    }

    private void assertFinds(LongStream keys) throws IOException {
        try (var version = new AscendingVersion(layers)) {
            for (long key : keys.toArray()) {
                var values = new ArrayList<Long>();
                CellCursor cells = version.find(Codecs.longs().encode(key));
                while (cells.advance()) {
                    values.add(cells.value(new ByteReader()).readLong());
                }
                assertThat(values).isEqualTo(valuesOf(key));
            }
        }
    }

    /** A key has no cell, one or two. */
    private static List<Long> valuesOf(long key) {
        return key >= KEYS ? List.of() : List.of(key, -key).subList(0, (int) (key % 3));
    }

    private static final class Layers implements OfflineReader.Version {
        long finds;

        @Override
        public CellCursor find(byte[] key) {
            finds++;
            return cellsOf(LongStream.of(Codecs.longs().decode(key)));
        }

        @Override
        public CellCursor scan(KeyBounds bounds) {
            return bounds.restrict(cellsOf(LongStream.range(0, KEYS)));
        }

        private static CellCursor cellsOf(LongStream keys) {
            var block = new ByteWriter();
            var cell = new WrittenCell();
            keys.forEach(key -> valuesOf(key).forEach(value -> {
                cell.begin();
                Codecs.longs().write(key, cell.key);
                cell.value.writeLong(value);
                cell.finish(0).appendTo(block);
            }));
            return new BlockCursor(block.toByteArray());
        }

        @Override
        public long number() {
            return 1;
        }

        @Override
        public DateRange covered() {
            return DateRange.ALL;
        }

        @Override
        public Instant publishedAt() {
            return Instant.EPOCH;
        }

        @Override
        public void close() {}
    }
}
