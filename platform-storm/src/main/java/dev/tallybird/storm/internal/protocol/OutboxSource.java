package dev.tallybird.storm.internal.protocol;

import dev.tallybird.Pair;
import dev.tallybird.StoreSchema;
import dev.tallybird.cell.BlockCursor;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.source.Chunk;
import dev.tallybird.source.Events;
import dev.tallybird.source.Log;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Source;
import dev.tallybird.target.Outbox;
import dev.tallybird.time.BatchId;
import java.io.IOException;
import java.util.Optional;

/** Reads a store's outbox back as pairs, each at the start of its batch. */
public record OutboxSource<K, V>(Outbox outbox, StoreSchema<K, V> schema)
        implements Source<Pair<K, V>>, Log<Pair<K, V>> {
    @Override
    public String describe() {
        return "the outbox of store '" + schema.name() + "'";
    }

    @Override
    public Optional<Log<Pair<K, V>>> log() {
        return Optional.of(this);
    }

    @Override
    public LogReader openReader() throws IOException {
        return outbox.openReader();
    }

    @Override
    public Events<Pair<K, V>> decode(Chunk chunk) {
        var cells = new BlockCursor(chunk.payload());
        var reader = new ByteReader();
        return new Events<>() {
            @Override
            public boolean advance() {
                return cells.advance();
            }

            @Override
            public Pair<K, V> value() {
                return Pair.of(
                        schema.keyCodec().decode(cells.copyKey()),
                        schema.semigroup().codec().read(cells.value(reader)));
            }

            @Override
            public long time() {
                return schema.batcher().startOf(new BatchId(cells.tag()));
            }

            @Override
            public String place() {
                return describe() + " after entry " + chunk.from().offset();
            }
        };
    }
}
