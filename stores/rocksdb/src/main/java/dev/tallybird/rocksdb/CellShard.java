package dev.tallybird.rocksdb;

import dev.tallybird.cell.CellCursor;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;

/** A shard of the store proper. A commit adds one run, and reads nothing. */
final class CellShard extends Shard {
    /** Commits wait for the merger from here on. Merging that keeps up leaves far fewer. */
    static final int MAX_RUNS = 96;

    private static final long RECHECK_MILLIS = 100;

    private final Merger merger;
    private volatile List<Run> runs;

    CellShard(Database database, View view, int number, Merger merger) throws IOException {
        super(database, view, number);
        this.merger = merger;
        this.runs = Run.load(view, number);
    }

    /** Oldest first. The list never changes. */
    List<Run> runs() {
        return runs;
    }

    @Override
    synchronized void awaitRoom() throws IOException {
        while (runs.size() >= MAX_RUNS && merger.willShorten(runs)) {
            try {
                wait(RECHECK_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("interrupted while waiting for a merge");
            }
        }
    }

    @Override
    Runnable stage(Batch batch, CellCursor cells) throws IOException {
        batch.putLong(Keys.counter(Keys.Counter.COMMITTED_AT), System.currentTimeMillis());
        List<Run> added = RunWriter.write(merger.newRunId(), cells, merger.firstKept(), batch::put);
        if (added.isEmpty()) {
            return () -> {};
        }
        var longer = new ArrayList<>(runs);
        longer.addAll(added);
        Run.save(batch, number, longer);
        return () -> {
            runs = longer;
            merger.notice(longer);
        };
    }

    /** Writes {@code batch}, and in the same step puts {@code merged} in the place of some adjacent runs. */
    synchronized void replace(List<Run> inputs, List<Run> merged, Batch batch) throws IOException {
        var changed = new ArrayList<>(runs);
        int first = changed.indexOf(inputs.get(0));
        changed.subList(first, first + inputs.size()).clear();
        changed.addAll(first, merged);
        Run.save(batch, number, changed);
        batch.write();
        runs = changed;
        notifyAll();
    }
}
