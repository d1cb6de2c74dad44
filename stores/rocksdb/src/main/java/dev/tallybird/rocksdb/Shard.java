package dev.tallybird.rocksdb;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.source.Position;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.SourcePartition;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ThreadLocalRandom;

/** A token, source positions and an outbox, which change in one step with whatever a subclass keeps. Its monitor guards all. */
abstract class Shard {
    final Database database;
    final int number;
    final EntryQueue queue;
    private final Map<SourcePartition, Position> applied = new HashMap<>();
    private volatile long token;

    Shard(Database database, View view, int number) throws IOException {
        this.database = database;
        this.number = number;
        this.queue = new EntryQueue(database, view, this);
        this.token = view.getLong(Keys.token(number)).orElse(0);
        byte[] prefix = Keys.positions(number);
        for (byte[] key = view.seek(prefix, prefix); key != null; key = view.next(prefix)) {
            var name = new ByteReader(key);
            name.skip(prefix.length);
            var value = new ByteReader(view.value());
            applied.put(
                    new SourcePartition(name.readString(), name.readString()),
                    new Position(value.readLong(), value.readString()));
        }
    }

    /** Waits, on this monitor, until the shard can take a commit. */
    void awaitRoom() throws IOException {}

    /** Adds the cells to {@code batch}, and returns what to do once it is written. */
    abstract Runnable stage(Batch batch, CellCursor cells) throws IOException;

    final long token() {
        return token;
    }

    final synchronized Ledger.Checkpoint checkpoint() {
        return new Ledger.Checkpoint(token, Map.copyOf(applied));
    }

    final synchronized OptionalLong commit(
            long expected, Map<SourcePartition, Position> advanced, CellCursor cells, byte[] queued)
            throws IOException {
        awaitRoom();
        if (expected != token) {
            return OptionalLong.empty();
        }
        long next = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
        try (Batch batch = database.batch()) {
            Runnable written = stage(batch, cells);
            for (Map.Entry<SourcePartition, Position> entry : advanced.entrySet()) {
                stagePosition(batch, entry.getKey(), entry.getValue());
            }
            if (queued.length > 0) {
                queue.stage(batch, queued);
            }
            batch.putLong(Keys.token(number), next);
            batch.write();
            applied.putAll(advanced);
            token = next;
            written.run();
            if (queued.length > 0) {
                queue.appended();
            }
        }
        return OptionalLong.of(next);
    }

    private void stagePosition(Batch batch, SourcePartition partition, Position position) throws IOException {
        var key = new ByteWriter();
        key.writeBytes(Keys.positions(number));
        key.writeString(partition.source());
        key.writeString(partition.partition());
        var value = new ByteWriter();
        value.writeLong(position.offset());
        value.writeString(position.mark());
        batch.put(key.toByteArray(), value);
    }
}
