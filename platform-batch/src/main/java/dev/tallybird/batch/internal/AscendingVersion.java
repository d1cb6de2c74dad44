package dev.tallybird.batch.internal;

import dev.tallybird.cell.BlockCursor;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.KeyBounds;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.internal.timeline.Snapshot;
import dev.tallybird.store.OfflineReader;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A version for a reducer, which finds each key once and in ascending order. Owned by one thread.
 *
 * <p>Finding a key costs about as much as scanning a few dozen cells, and nobody knows beforehand how dense the keys are. So each
 * key lets a scan go that much further, and is looked up only if the scan has not reached it. Sparse keys then cost at most about
 * twice their lookups, and dense ones a single pass.
 */
final class AscendingVersion implements OfflineReader.Version {
    static final int CELLS_PER_FIND = 32;

    /** A scan opens every part, which a few keys would not repay. */
    static final int FINDS_BEFORE_SCANNING = 1024;

    private final OfflineReader.Version version;
    private final ByteWriter found = new ByteWriter();
    private @Nullable CellCursor scan;
    private boolean hasCell;
    private long allowance;

    AscendingVersion(OfflineReader.Version version) {
        this.version = version;
    }

    static <K, V> Snapshot.Reader<K, V> open(Snapshot<K, V> snapshot) throws IOException {
        Snapshot.Reader<K, V> reader = snapshot.open();
        return new Snapshot.Reader<>(reader.schema(), reader.versions(), new AscendingVersion(reader.version()));
    }

    /** The cells are valid until the next call. */
    @Override
    public CellCursor find(byte[] key) throws IOException {
        allowance += CELLS_PER_FIND;
        if (scan == null) {
            if (allowance <= CELLS_PER_FIND * FINDS_BEFORE_SCANNING) {
                return version.find(key);
            }
            scan = version.scan(new KeyBounds(key, null));
            hasCell = scan.advance();
        }
        found.clear();
        for (; hasCell; hasCell = scan.advance()) {
            int order = scan.compareKey(key, 0, key.length);
            if (order > 0) {
                break;
            } else if (order == 0) {
                scan.appendTo(found);
            } else if (allowance <= 0) {
                return version.find(key);
            }
            allowance--;
        }
        return new BlockCursor(found.array(), 0, found.size());
    }

    @Override
    public CellCursor scan(KeyBounds bounds) throws IOException {
        return version.scan(bounds);
    }

    @Override
    public long number() {
        return version.number();
    }

    @Override
    public DateRange covered() {
        return version.covered();
    }

    @Override
    public Instant publishedAt() {
        return version.publishedAt();
    }

    @Override
    public void close() throws IOException {
        try (version) {
            if (scan != null) {
                scan.close();
            }
        }
    }
}
