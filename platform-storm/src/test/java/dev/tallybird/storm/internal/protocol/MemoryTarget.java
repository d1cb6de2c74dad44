package dev.tallybird.storm.internal.protocol;

import dev.tallybird.cell.BlockCursor;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codecs;
import dev.tallybird.source.Position;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.OnlineTarget;
import dev.tallybird.target.SourcePartition;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Shards that keep cells and outbox entries, and can be rolled back as far as their last sync. A sink's records all have the empty key. */
@SuppressWarnings("serial") // It never leaves the test's thread.
final class MemoryTarget implements OnlineTarget, Ledger {
    BooleanSupplier unreachable = () -> false;
    BooleanSupplier replyLost = () -> false;
    IntConsumer afterCommit = shard -> {};
    Set<Rule> removed = Set.of();

    private final List<Deque<State>> histories = new ArrayList<>();
    private long lastToken;

    MemoryTarget(int shards) {
        for (int shard = 0; shard < shards; shard++) {
            histories.add(new ArrayDeque<>(List.of(new State(new Checkpoint(0, Map.of()), new byte[0], List.of()))));
        }
    }

    /** A shard's strings, joined by key. */
    Map<String, String> values(int shard) {
        var values = new HashMap<String, String>();
        for (CellCursor cells = cells(shard); cells.advance(); ) {
            String key = cells.keyLength() == 0 ? "" : Codecs.string().decode(cells.copyKey());
            values.merge(key, Codecs.string().read(cells.value(new ByteReader())), String::concat);
        }
        return values;
    }

    /** In the order of their commits. */
    CellCursor cells(int shard) {
        return new BlockCursor(histories.get(shard).element().cells());
    }

    List<byte[]> entries(int shard) {
        return histories.get(shard).element().entries();
    }

    void sync(int shard) {
        while (histories.get(shard).size() > 1 && !removed.contains(Rule.SYNC_BEFORE_RELAYING)) {
            histories.get(shard).removeLast();
        }
    }

    @Override
    public void sync() {
        IntStream.range(0, shards()).forEach(this::sync);
    }

    long offset(int shard, SourcePartition partition) {
        return current(shard).applied().getOrDefault(partition, Position.START).offset();
    }

    void loseLastCommit(int shard) {
        if (histories.get(shard).size() > 1) {
            histories.get(shard).pop();
        }
    }

    @Override
    public int shards() {
        return histories.size();
    }

    @Override
    public Ledger open() {
        return this;
    }

    @Override
    public long token(int shard) throws IOException {
        return checkpoint(shard).token();
    }

    @Override
    public Checkpoint checkpoint(int shard) throws IOException {
        if (unreachable.getAsBoolean()) {
            throw new IOException("the store is unreachable");
        }
        return current(shard);
    }

    @Override
    public OptionalLong commit(int shard, long token, Map<SourcePartition, Position> advanced, CellCursor cells)
            throws IOException {
        return commit(shard, token, advanced, cells, new byte[0]);
    }

    @Override
    public OptionalLong commit(
            int shard, long token, Map<SourcePartition, Position> advanced, CellCursor cells, byte[] entry)
            throws IOException {
        if (token != token(shard) && !removed.contains(Rule.CHECK_THE_TOKEN)) {
            return OptionalLong.empty();
        }
        var applied = new HashMap<>(current(shard).applied());
        boolean torn = removed.contains(Rule.COMMIT_ATOMICALLY) && replyLost.getAsBoolean();
        applied.putAll(torn ? Map.of() : advanced);
        var block = new ByteWriter();
        block.writeBytes(histories.get(shard).element().cells());
        while (cells.advance()) {
            cells.appendTo(block);
        }
        var entries = new ArrayList<>(entries(shard));
        if (entry.length > 0) {
            entries.add(entry);
        }
        histories.get(shard).push(new State(new Checkpoint(++lastToken, applied), block.toByteArray(), entries));
        afterCommit.accept(shard);
        if (torn || replyLost.getAsBoolean()) {
            throw new IOException("the store's reply was lost");
        }
        return OptionalLong.of(lastToken);
    }

    @Override
    public void close() {}

    Checkpoint current(int shard) {
        return histories.get(shard).element().checkpoint();
    }

    @SuppressWarnings("ArrayRecordComponent") // States are never compared.
    private record State(Checkpoint checkpoint, byte[] cells, List<byte[]> entries) {}
}
