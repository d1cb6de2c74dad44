package dev.tallybird.rocksdb;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Cells in order, from one commit or one merge. Its pages never change.
 *
 * @param meanTag the cells' mean batch number: once the store is trimmed past it, the run is worth rewriting
 */
record Run(long id, long bytes, long meanTag) {
    // Range tombstones slow every read until they are flushed, so only large runs get one.
    private static final long RANGE_DELETE_BYTES = 256 << 10;

    /** A shard's runs, oldest first. */
    static List<Run> load(View view, int shard) throws IOException {
        byte[] stored = view.get(Keys.runs(shard));
        var runs = new ArrayList<Run>();
        if (stored != null) {
            for (var in = new ByteReader(stored); in.remaining() > 0; ) {
                runs.add(new Run(in.readLong(), in.readLong(), in.readLong()));
            }
        }
        return runs;
    }

    static void save(Batch batch, int shard, List<Run> runs) throws IOException {
        var out = new ByteWriter();
        for (Run run : runs) {
            out.writeLong(run.id);
            out.writeLong(run.bytes);
            out.writeLong(run.meanTag);
        }
        batch.put(Keys.runs(shard), out);
    }

    /** Deletes the pages that a merge wrote before it was stopped. */
    static void deleteUnfinished(Batch batch, long id) throws IOException {
        batch.deleteRange(Keys.pages(id), Keys.pages(id + 1));
        batch.delete(Keys.unfinished(id));
    }

    void delete(Batch batch, View view) throws IOException {
        byte[] prefix = Keys.pages(id);
        if (bytes >= RANGE_DELETE_BYTES) {
            batch.deleteRange(prefix, Keys.pages(id + 1));
            return;
        }
        for (byte[] key = view.seek(prefix, prefix);
                key != null;
                key = Keys.isLastPage(key) ? null : view.next(prefix)) {
            batch.delete(key);
        }
    }
}
