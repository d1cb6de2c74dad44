package dev.tallybird.rocksdb;

import dev.tallybird.StoreSchema;
import dev.tallybird.TallybirdException;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.KeyBounds;
import dev.tallybird.cell.MergedCursor;
import dev.tallybird.cell.TolerantFold;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The one thread that merges a store's runs. A long merge pauses every few pages to do any much smaller one that has
 * become due, so new runs do not pile up behind it.
 */
final class Merger {
    private static final int WRITE_BYTES = 256 << 10;
    private static final int SMALLER = 4;
    private static final int SEEKS_BETWEEN_PAUSES = 8;

    private final Database database;
    private final StoreSchema<?, ?> schema;
    private final AtomicLong lastRunId = new AtomicLong();
    private final Set<Long> busy = ConcurrentHashMap.newKeySet();
    private final Semaphore wakeUps = new Semaphore(0);
    private final Thread thread = new Thread(this::work, "tallybird-merger");
    private List<CellShard> shards = List.of();
    private long seeks;
    private volatile long firstKept = Long.MIN_VALUE;
    private volatile boolean stopping;
    private volatile @Nullable Throwable failure;

    Merger(Database database, StoreSchema<?, ?> schema) {
        this.database = database;
        this.schema = schema;
    }

    void start(List<CellShard> allShards) {
        shards = allShards;
        for (CellShard shard : shards) {
            for (Run run : shard.runs()) {
                lastRunId.set(Math.max(lastRunId.get(), run.id()));
            }
        }
        thread.setDaemon(true);
        thread.start();
    }

    long newRunId() {
        return lastRunId.incrementAndGet();
    }

    long firstKept() {
        return firstKept;
    }

    void keepFrom(long batch) {
        firstKept = batch;
        wakeUps.release();
    }

    /** Says that a shard now has these runs. */
    void notice(List<Run> runs) {
        if (isDue(runs)) {
            wakeUps.release();
        }
    }

    /** Whether waiting would leave a shard with fewer runs than these. */
    boolean willShorten(List<Run> runs) throws IOException {
        Throwable cause = failure;
        if (cause != null) {
            throw new IOException(
                    "cannot merge in the store at " + database.directory() + ": " + TallybirdException.describe(cause),
                    cause);
        }
        return isDue(runs) || idle(runs).size() < runs.size();
    }

    /** Abandons any merge. Returns only when the thread has left the database, even if interrupted. */
    void stop() {
        stopping = true;
        wakeUps.release();
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean isDue(List<Run> runs) {
        return !MergePolicy.choose(runs, firstKept, Long.MAX_VALUE).isEmpty();
    }

    private void work() {
        while (!stopping) {
            try {
                mergeAllDue(Long.MAX_VALUE);
            } catch (IOException | RuntimeException | Error e) {
                // Nothing is lost, and the merge is tried again. Commits report it once it holds them up.
                failure = e;
            }
            try {
                if (wakeUps.tryAcquire(1, TimeUnit.SECONDS)) {
                    wakeUps.drainPermits();
                }
            } catch (InterruptedException e) {
                // Only stop() ends this thread, as the store cannot go on without it.
            }
        }
    }

    private void mergeAllDue(long maxWeight) throws IOException {
        while (!stopping) {
            CellShard neediest = null;
            List<Run> inputs = List.of();
            for (CellShard shard : shards) {
                if (neediest == null || shard.runs().size() > neediest.runs().size()) {
                    List<Run> due = MergePolicy.choose(idle(shard.runs()), firstKept, maxWeight);
                    if (!due.isEmpty()) {
                        neediest = shard;
                        inputs = due;
                    }
                }
            }
            if (neediest == null) {
                return;
            }
            merge(neediest, inputs);
            failure = null;
        }
    }

    /** The runs that are newer than any being merged. */
    private List<Run> idle(List<Run> runs) {
        int first = runs.size();
        while (first > 0 && !busy.contains(runs.get(first - 1).id())) {
            first--;
        }
        return runs.subList(first, runs.size());
    }

    private void merge(CellShard shard, List<Run> inputs) throws IOException {
        inputs.forEach(run -> busy.add(run.id()));
        try {
            rewrite(shard, inputs);
        } finally {
            inputs.forEach(run -> busy.remove(run.id()));
        }
    }

    private void rewrite(CellShard shard, List<Run> inputs) throws IOException {
        long id = newRunId();
        long weight = inputs.stream().mapToLong(MergePolicy::weight).sum();
        try (View view = database.view();
                Batch batch = database.batch()) {
            var cursors = new ArrayList<CellCursor>();
            for (Run run : inputs) {
                cursors.add(new RunCursor(view, run, KeyBounds.ALL, () -> pause(weight / SMALLER)));
            }
            var sums = new TolerantFold(MergedCursor.of(cursors), schema.semigroup());
            List<Run> merged;
            try {
                merged = RunWriter.write(id, sums, firstKept, (key, page) -> {
                    batch.put(key, page);
                    if (batch.bytes() >= WRITE_BYTES) {
                        batch.putLong(Keys.unfinished(id), id);
                        batch.write();
                    }
                });
            } catch (RuntimeException e) {
                discard(id);
                throw e;
            }
            batch.delete(Keys.unfinished(id));
            for (Run run : inputs) {
                run.delete(batch, view);
            }
            shard.replace(inputs, merged, batch);
        }
    }

    private void discard(long id) throws IOException {
        try (View view = database.view();
                Batch batch = database.batch()) {
            if (view.get(Keys.unfinished(id)) != null) {
                Run.deleteUnfinished(batch, id);
                batch.write();
            }
        }
    }

    private void pause(long maxWeight) {
        if (stopping) {
            throw new CancellationException();
        }
        if (++seeks % SEEKS_BETWEEN_PAUSES == 0) {
            try {
                mergeAllDue(maxWeight);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
