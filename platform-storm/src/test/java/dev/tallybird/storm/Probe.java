package dev.tallybird.storm;

import static java.util.Objects.requireNonNull;

import dev.tallybird.StoreSchema;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.source.Position;
import dev.tallybird.store.OnlineReader;
import dev.tallybird.store.OnlineStore;
import dev.tallybird.storm.internal.protocol.Notes;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.OnlineTarget;
import dev.tallybird.target.Outbox;
import dev.tallybird.target.SourcePartition;
import dev.tallybird.time.BatchId;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.function.BooleanSupplier;

/** Watches a running job from inside its functions and its store. The copies that tasks get share one state. */
record Probe(UUID id) implements Serializable {
    private static final Map<UUID, State> STATES = new ConcurrentHashMap<>();

    static Probe create() {
        var probe = new Probe(UUID.randomUUID());
        STATES.put(probe.id(), new State());
        return probe;
    }

    OnlineStore watch(OnlineStore store) {
        return new WatchedStore(store, this);
    }

    /** Makes every third commit fail, {@code count} times. Every other one of those has taken effect all the same. */
    void failCommits(int count) {
        synchronized (state()) {
            state().faultsLeft = count;
        }
    }

    /** Makes commits wait, as for a store that has all but stopped, until the returned latch is counted down. */
    CountDownLatch holdCommits() {
        state().gate = new CountDownLatch(1);
        return state().gate;
    }

    /** Makes so many attempts of other threads to open the store fail. */
    void failOpens(int count) {
        synchronized (state()) {
            state().spared = Thread.currentThread().getName();
            state().failingOpens = count;
        }
    }

    int faultsLeft() {
        synchronized (state()) {
            return state().faultsLeft;
        }
    }

    /** Notes a call of a function, and returns how many there have been. */
    int call() {
        synchronized (state()) {
            state().callers.add(Thread.currentThread());
            return ++state().calls;
        }
    }

    int calls() {
        synchronized (state()) {
            return state().calls;
        }
    }

    Set<Thread> callers() {
        synchronized (state()) {
            return Set.copyOf(state().callers);
        }
    }

    List<Commit> commits() {
        synchronized (state()) {
            return List.copyOf(state().commits);
        }
    }

    /** Waits for a commit that makes {@code condition} true. */
    void await(BooleanSupplier condition) throws InterruptedException {
        synchronized (state()) {
            while (!condition.getAsBoolean()) {
                state().wait();
            }
        }
    }

    private State state() {
        return requireNonNull(STATES.get(id));
    }

    record Commit(Thread thread, List<String> partitions) {}

    private static final class State {
        final List<Commit> commits = new ArrayList<>();
        final Set<Thread> callers = new HashSet<>();
        int calls;
        volatile CountDownLatch gate = new CountDownLatch(0);
        String spared = "";
        int failingOpens;
        int attempts;
        int faultsLeft;
    }

    private record WatchedStore(OnlineStore store, Probe probe) implements OnlineStore {
        @Override
        public String describe() {
            return store.describe();
        }

        @Override
        public OnlineTarget target(StoreSchema<?, ?> schema) {
            return new WatchedTarget(store.target(schema), probe);
        }

        @Override
        public Outbox outbox(StoreSchema<?, ?> schema) {
            return new WatchedOutbox(store.outbox(schema), probe);
        }

        @Override
        public OnlineReader openReader(StoreSchema<?, ?> schema) throws IOException {
            return store.openReader(schema);
        }

        @Override
        public void trim(StoreSchema<?, ?> schema, BatchId firstKept) throws IOException {
            store.trim(schema, firstKept);
        }
    }

    private record WatchedOutbox(Outbox outbox, Probe probe) implements Outbox {
        @Override
        public OnlineTarget intake() {
            return new WatchedTarget(outbox.intake(), probe);
        }

        @Override
        public Outbox.Reader openReader() throws IOException {
            return outbox.openReader();
        }
    }

    private record WatchedTarget(OnlineTarget target, Probe probe) implements OnlineTarget {
        @Override
        public int shards() {
            return target.shards();
        }

        @Override
        public Ledger open() throws IOException {
            State state = probe.state();
            synchronized (state) {
                if (!Thread.currentThread().getName().equals(state.spared) && state.failingOpens-- > 0) {
                    throw new IOException("the store is down");
                }
            }
            return new WatchedLedger(target.open(), probe.state());
        }
    }

    private record WatchedLedger(Ledger ledger, State state) implements Ledger {
        @Override
        public long token(int shard) throws IOException {
            return ledger.token(shard);
        }

        @Override
        public Checkpoint checkpoint(int shard) throws IOException {
            return ledger.checkpoint(shard);
        }

        @Override
        public OptionalLong commit(int shard, long token, Map<SourcePartition, Position> advanced, CellCursor cells)
                throws IOException {
            return commit(shard, token, advanced, cells, new byte[0]);
        }

        @Override
        public void sync() throws IOException {
            ledger.sync();
        }

        @Override
        public OptionalLong commit(
                int shard, long token, Map<SourcePartition, Position> advanced, CellCursor cells, byte[] entry)
                throws IOException {
            if (advanced.keySet().stream().noneMatch(Notes::isOfSource)) {
                return ledger.commit(shard, token, advanced, cells, entry);
            }
            try {
                state.gate.await();
            } catch (InterruptedException e) {
                throw new InterruptedIOException();
            }
            synchronized (state) {
                boolean fails = state.attempts++ % 3 == 0 && state.faultsLeft > 0;
                if (fails && --state.faultsLeft % 2 == 1) {
                    throw new IOException("the commit was refused");
                }
                OptionalLong newToken = ledger.commit(shard, token, advanced, cells, entry);
                state.commits.add(new Commit(
                        Thread.currentThread(),
                        advanced.keySet().stream()
                                .map(SourcePartition::partition)
                                .toList()));
                state.notifyAll();
                if (fails) {
                    throw new IOException("the commit's reply was lost");
                }
                return newToken;
            }
        }

        @Override
        public void close() throws IOException {
            ledger.close();
        }
    }
}
