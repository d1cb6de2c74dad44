package dev.tallybird.storm.internal.protocol;

import static java.util.Objects.requireNonNull;

import dev.tallybird.RecordException;
import dev.tallybird.SumException;
import dev.tallybird.source.Position;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.SourcePartition;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Applies each stretch of each partition to one shard exactly once, however chunks are lost, repeated, reordered or cut.
 *
 * <p>A chunk is folded into the cache only when it is whole and starts where the shard stands. It is acknowledged only when
 * a commit has made that durable. Commits are conditional on the shard's token, so a second summer for the same shard can
 * waste work but not double it. Owned by one thread.
 */
public final class ShardSummer {
    /** Longer than Storm waits for a chunk, so what expires has been given up already. */
    public static final long HOLD_MILLIS = 90_000;

    private final int shard;
    private final Ledger ledger;
    private final ShardCache cache;
    private final Listener listener;

    private final Map<Long, Assembly> incomplete = new HashMap<>();
    private final Map<SourcePartition, PriorityQueue<Assembly>> held = new HashMap<>();

    private boolean loaded;
    private long token;
    private final Map<SourcePartition, Position> applied = new HashMap<>();

    private final Map<SourcePartition, Position> folded = new HashMap<>();
    private final List<Receipt> awaitingCommit = new ArrayList<>();
    private Counts uncommitted = Counts.NONE;
    private long commitBy = Long.MAX_VALUE;
    /** A commit that got no answer. Its counts are owed if it turns out to have happened. */
    private @Nullable Doubt doubt;

    public ShardSummer(int shard, Ledger ledger, ShardCache cache, Listener listener) {
        this.shard = shard;
        this.ledger = ledger;
        this.cache = cache;
        this.listener = listener;
    }

    public void receive(Block block, Receipt receipt, long now) {
        Assembly chunk = incomplete.computeIfAbsent(block.execution(), execution -> new Assembly(block, now));
        chunk.add(block, receipt);
        if (!chunk.isWhole()) {
            return;
        }
        incomplete.remove(block.execution());
        held.computeIfAbsent(
                        chunk.partition,
                        partition -> new PriorityQueue<>(Comparator.comparingLong(waiting -> waiting.from)))
                .add(chunk);
        proceed(List.of(chunk.partition), now);
    }

    /** Commits what is due, and gives up on what has been held too long. */
    public void tick(long now) {
        expire(incomplete.values(), now);
        held.values().forEach(chunks -> expire(chunks, now));
        proceed(List.copyOf(held.keySet()), now);
    }

    private void proceed(List<SourcePartition> partitions, long now) {
        try {
            resolveDoubt();
            for (SourcePartition partition : partitions) {
                takeInLine(partition, now);
            }
            if (now >= commitBy) {
                commit();
            }
        } catch (IOException | UncheckedIOException e) {
            // A commit may have happened for all that. Only the store can say.
            forget();
            held.values().forEach(chunks -> chunks.forEach(chunk -> chunk.receipts.forEach(Receipt::fail)));
            held.clear();
            listener.failed(e);
        }
    }

    private void takeInLine(SourcePartition partition, long now) throws IOException {
        PriorityQueue<Assembly> chunks = requireNonNull(held.get(partition));
        while (!chunks.isEmpty()) {
            Assembly next = chunks.element();
            // What we remember may be stale. Folding on it is safe, as the commit checks; holding or dropping is not.
            if (!loaded || cache.readsValues() || next.from != reached(partition)) {
                catchUpWithStore();
            }
            if (next.from > reached(partition)) {
                return;
            }
            settle(next, now);
            chunks.remove();
            if (cache.isFull()) {
                commit();
            }
        }
        held.remove(partition);
    }

    private void settle(Assembly chunk, long now) throws IOException {
        if (chunk.from == reached(chunk.partition)) {
            fold(chunk, now);
        } else if (chunk.to.offset()
                <= applied.getOrDefault(chunk.partition, Position.START).offset()) {
            chunk.receipts.forEach(Receipt::ack);
        } else if (chunk.to.offset() <= reached(chunk.partition)) {
            awaitCommit(chunk, now);
        } else {
            // It straddles our position. Publish that position, so that the replay is cut there.
            commit();
            chunk.receipts.forEach(Receipt::fail);
        }
    }

    private void fold(Assembly chunk, long now) throws IOException {
        Map<String, Long> counters;
        try {
            counters = cache.add(chunk.blocks().stream().map(Block::cells).toList(), chunk.skips);
        } catch (RecordException | SumException e) {
            listener.badChunk(Halt.of(chunk.partition, chunk.from, chunk.to.offset(), e, chunk.skips));
            // The cache holds a part of the chunk, so the others in it must come again.
            forget();
            chunk.receipts.forEach(Receipt::fail);
            return;
        }
        uncommitted = chunk.blocks().stream()
                .map(Block::counts)
                .reduce(uncommitted, Counts::plus)
                .plus(new Counts(0, 0, 0, counters));
        folded.put(chunk.partition, chunk.to);
        awaitCommit(chunk, now);
    }

    private void awaitCommit(Assembly chunk, long now) {
        awaitingCommit.addAll(chunk.receipts);
        commitBy = Math.min(commitBy, now + chunk.patienceMillis);
    }

    private void commit() throws IOException {
        if (folded.isEmpty()) {
            return;
        }
        OptionalLong newToken;
        try {
            newToken = ledger.commit(shard, token, Map.copyOf(folded), cache.cells(), cache.entry());
        } catch (IOException | UncheckedIOException e) {
            doubt = new Doubt(Map.copyOf(folded), uncommitted);
            resolveDoubt();
            throw e;
        }
        if (newToken.isEmpty()) {
            forget();
            return;
        }
        token = newToken.getAsLong();
        applied.putAll(folded);
        listener.committed(uncommitted);
        cache.committed();
        answerAll(Receipt::ack);
    }

    private void resolveDoubt() throws IOException {
        if (doubt != null) {
            if (ledger.checkpoint(shard)
                    .applied()
                    .entrySet()
                    .containsAll(doubt.advanced().entrySet())) {
                listener.committed(doubt.counts());
            }
            doubt = null;
        }
    }

    private void catchUpWithStore() throws IOException {
        if (loaded && ledger.token(shard) == token) {
            return;
        }
        forget();
        Ledger.Checkpoint checkpoint = ledger.checkpoint(shard);
        token = checkpoint.token();
        applied.putAll(checkpoint.applied());
        loaded = true;
    }

    private void forget() {
        loaded = false;
        applied.clear();
        cache.clear();
        answerAll(Receipt::fail);
    }

    private void answerAll(Consumer<Receipt> answer) {
        awaitingCommit.forEach(answer);
        awaitingCommit.clear();
        folded.clear();
        uncommitted = Counts.NONE;
        commitBy = Long.MAX_VALUE;
    }

    private long reached(SourcePartition partition) {
        return folded.getOrDefault(partition, applied.getOrDefault(partition, Position.START))
                .offset();
    }

    private static void expire(Collection<Assembly> chunks, long now) {
        List<Assembly> expired = chunks.stream()
                .filter(chunk -> now - chunk.arrivedAt > HOLD_MILLIS)
                .toList();
        expired.forEach(chunk -> {
            chunks.remove(chunk);
            chunk.receipts.forEach(Receipt::fail);
        });
    }

    private record Doubt(Map<SourcePartition, Position> advanced, Counts counts) {}

    /** Hears how commits go. */
    public interface Listener {
        void committed(Counts counts);

        /** A record of a chunk failed here. The chunk is failed next. */
        void badChunk(Halt halt) throws IOException;

        /** The store could not be reached. The chunks involved have been failed, and will come again. */
        void failed(Exception cause);
    }
}
