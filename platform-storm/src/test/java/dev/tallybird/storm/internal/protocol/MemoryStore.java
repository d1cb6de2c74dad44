package dev.tallybird.storm.internal.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.StoreSchema;
import dev.tallybird.TallybirdException;
import dev.tallybird.cell.BlockCursor;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.KeyBounds;
import dev.tallybird.cell.KeyRouting;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.internal.timeline.Snapshot;
import dev.tallybird.source.Chunk;
import dev.tallybird.source.Position;
import dev.tallybird.store.OnlineReader;
import dev.tallybird.store.OnlineStore;
import dev.tallybird.target.OnlineTarget;
import dev.tallybird.target.Outbox;
import dev.tallybird.time.BatchId;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** An online store on {@link MemoryTarget}s. A released entry is gone for good, whatever else is rolled back. */
@SuppressWarnings("serial") // It never leaves the test's thread.
final class MemoryStore implements OnlineStore, OnlineReader, Outbox, Outbox.Reader {
    private final MemoryTarget target;
    private final MemoryTarget intake = new MemoryTarget(1);
    private final Map<String, Position> released = new HashMap<>();

    MemoryStore(int shards) {
        target = new MemoryTarget(shards);
    }

    @Override
    public String describe() {
        return "memory";
    }

    @Override
    public OnlineTarget target(StoreSchema<?, ?> schema) {
        return target;
    }

    @Override
    public Outbox outbox(StoreSchema<?, ?> schema) {
        return this;
    }

    @Override
    public OnlineTarget intake() {
        return intake;
    }

    @Override
    public OnlineReader openReader(StoreSchema<?, ?> schema) {
        return this;
    }

    @Override
    public Outbox.Reader openReader() {
        return this;
    }

    @Override
    public void trim(StoreSchema<?, ?> schema, BatchId firstKept) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Snapshot scan(KeyBounds bounds) {
        throw new UnsupportedOperationException();
    }

    @Override
    public List<String> partitions(Map<String, Position> known) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Snapshot read(List<byte[]> keys) throws IOException {
        if (target.unreachable.getAsBoolean()) {
            throw new IOException("the store is unreachable");
        }
        return new Snapshot(keys.stream().map(this::cellsOf).toList(), Optional.empty(), Optional.empty());
    }

    @Override
    public Position first(String partition) {
        return released.getOrDefault(partition, Position.START);
    }

    @Override
    public Optional<Chunk> read(String partition, Position from, Limit limit) {
        MemoryTarget owner = partition.equals(INTAKE) ? intake : target;
        int shard = IntStream.range(0, owner.shards())
                .filter(each -> Outbox.partitionOf(each).equals(partition))
                .findFirst()
                .orElse(0);
        List<byte[]> entries = owner.entries(shard);
        if (from.offset() < first(partition).offset()) {
            throw new TallybirdException(partition + " no longer holds " + from.offset());
        }
        assertThat(from.offset()).as("a position in " + partition).isLessThanOrEqualTo(entries.size());
        long to = Math.min(Math.min(entries.size(), limit.offset()), from.offset() + 3);
        if (to <= from.offset()) {
            return Optional.empty();
        }
        owner.sync(shard);
        var payload = new ByteWriter();
        entries.subList((int) from.offset(), (int) to).forEach(payload::writeBytes);
        return Optional.of(
                new Chunk(partition, from, new Position(to, ""), to == entries.size(), payload.toByteArray()));
    }

    @Override
    public void release(String partition, Position position) {
        released.merge(partition, position, (old, given) -> given.offset() > old.offset() ? given : old);
    }

    @Override
    public void close() {}

    private CellCursor cellsOf(byte[] key) {
        var found = new ByteWriter();
        for (CellCursor cells = target.cells(KeyRouting.placeOf(key, target.shards())); cells.advance(); ) {
            if (cells.compareKey(key, 0, key.length) == 0) {
                cells.appendTo(found);
            }
        }
        return new BlockCursor(found.toByteArray());
    }
}
