package dev.tallybird.storm.internal.protocol;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteReader;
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
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;

/** Shards that join strings by key, and can be rolled back. A sink's records all have the empty key. */
@SuppressWarnings("serial") // It never leaves the test's thread.
final class MemoryTarget implements OnlineTarget, Ledger {
    BooleanSupplier unreachable = () -> false;
    BooleanSupplier replyLost = () -> false;
    IntConsumer afterCommit = shard -> {};

    private final List<Deque<State>> histories = new ArrayList<>();
    private long lastToken;

    MemoryTarget(int shards) {
        for (int shard = 0; shard < shards; shard++) {
            histories.add(new ArrayDeque<>(List.of(new State(new Checkpoint(0, Map.of()), Map.of()))));
        }
    }

    Map<String, String> values(int shard) {
        return histories.get(shard).element().values();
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
        if (token != token(shard)) {
            return OptionalLong.empty();
        }
        var applied = new HashMap<>(current(shard).applied());
        applied.putAll(advanced);
        var values = new HashMap<>(values(shard));
        while (cells.advance()) {
            String key = cells.keyLength() == 0 ? "" : Codecs.string().decode(cells.copyKey());
            values.merge(key, Codecs.string().read(cells.value(new ByteReader())), String::concat);
        }
        histories.get(shard).push(new State(new Checkpoint(++lastToken, applied), values));
        afterCommit.accept(shard);
        if (replyLost.getAsBoolean()) {
            throw new IOException("the store's reply was lost");
        }
        return OptionalLong.of(lastToken);
    }

    @Override
    public void close() {}

    private Checkpoint current(int shard) {
        return histories.get(shard).element().checkpoint();
    }

    private record State(Checkpoint checkpoint, Map<String, String> values) {}
}
