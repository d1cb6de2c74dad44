package dev.tallybird.rocksdb;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.KeyBounds;
import dev.tallybird.cell.KeyRouting;
import dev.tallybird.cell.MergedCursor;
import dev.tallybird.store.OnlineReader.Snapshot;
import dev.tallybird.time.BatchId;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** A store's cells at one moment, for one read. */
final class StoreView implements AutoCloseable {
    private final View view;
    private final int shards;
    private final Runnable release;
    private boolean closed;

    StoreView(View view, int shards, Runnable release) {
        this.view = view;
        this.shards = shards;
        this.release = release;
    }

    /** The snapshot outlives this view. */
    Snapshot find(List<byte[]> keys) throws IOException {
        var found = new ArrayList<CellCursor>();
        var runsOfShard = new HashMap<Integer, List<Run>>();
        for (byte[] key : keys) {
            int shard = KeyRouting.placeOf(key, shards);
            List<Run> stored = runsOfShard.get(shard);
            if (stored == null) {
                stored = Run.load(view, shard);
                runsOfShard.put(shard, stored);
            }
            var runs = new ArrayList<CellCursor>();
            for (Run run : stored) {
                runs.add(RunCursor.find(view, run, key));
            }
            found.add(MergedCursor.of(runs));
        }
        return snapshot(found, () -> {});
    }

    /** Closing the snapshot closes this view. */
    Snapshot scan(KeyBounds bounds) throws IOException {
        var runs = new ArrayList<CellCursor>();
        for (int shard = 0; shard < shards; shard++) {
            for (Run run : Run.load(view, shard)) {
                // Restricted one by one, so that the other cells of their pages do not go through the merge.
                runs.add(bounds.restrict(new RunCursor(view, run, bounds, () -> {})));
            }
        }
        return snapshot(List.of(MergedCursor.of(runs)), this::close);
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            view.close();
            release.run();
        }
    }

    private Snapshot snapshot(List<CellCursor> cursors, Runnable onClose) throws IOException {
        OptionalLong committedAt = view.getLong(Keys.counter(Keys.Counter.COMMITTED_AT));
        OptionalLong trimmedTo = view.getLong(Keys.counter(Keys.Counter.TRIMMED_TO));
        var kept = new ArrayList<CellCursor>();
        for (CellCursor cells : cursors) {
            kept.add(new Kept(cells, trimmedTo.orElse(Long.MIN_VALUE), onClose));
        }
        return new Snapshot(
                kept,
                trimmedTo.isEmpty() ? Optional.empty() : Optional.of(new BatchId(trimmedTo.getAsLong())),
                committedAt.isEmpty() ? Optional.empty() : Optional.of(Instant.ofEpochMilli(committedAt.getAsLong())));
    }

    /** Hides the trimmed cells that no merge has dropped yet. */
    private static final class Kept extends CellCursor {
        private final CellCursor cells;
        private final long firstKept;
        private final Runnable onClose;

        Kept(CellCursor cells, long firstKept, Runnable onClose) {
            this.cells = cells;
            this.firstKept = firstKept;
            this.onClose = onClose;
        }

        @Override
        public boolean advance() {
            while (cells.advance()) {
                if (cells.tag() >= firstKept) {
                    setCell(cells);
                    return true;
                }
            }
            return false;
        }

        @Override
        public void close() {
            onClose.run();
        }
    }
}
