package dev.tallybird.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.cell.BlockCursor;
import dev.tallybird.cell.WrittenCell;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codecs;
import dev.tallybird.source.Position;
import dev.tallybird.store.Store;
import dev.tallybird.store.StoreClient;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.SourcePartition;
import dev.tallybird.time.Batcher;
import java.io.IOException;
import java.util.Map;

/** A one-shard store of one key, whose text shows every commit that it holds. */
final class Texts {
    static final StoreSchema<String, String> SCHEMA =
            StoreSchema.of("texts", Codecs.string(), Monoids.concatenation(), Batcher.single());
    static final SourcePartition PARTITION = new SourcePartition("events", "first");

    private Texts() {}

    static RedisStore at(String uri) {
        return RedisStore.at(uri).withShards(1);
    }

    /** Adds a letter, moves the position by one, and queues the letter. */
    static void append(Ledger ledger, String letter) throws IOException {
        Ledger.Checkpoint checkpoint = ledger.checkpoint(0);
        long offset =
                checkpoint.applied().getOrDefault(PARTITION, Position.START).offset();
        var block = new ByteWriter();
        var cell = new WrittenCell();
        cell.key.writeBytes(Codecs.string().encode("key"));
        cell.value.writeBytes(Codecs.string().encode(letter));
        cell.finish(0).appendTo(block);
        assertThat(ledger.commit(
                        0,
                        checkpoint.token(),
                        Map.of(PARTITION, new Position(offset + 1, "")),
                        new BlockCursor(block.toByteArray()),
                        letter.getBytes(UTF_8)))
                .isPresent();
    }

    static void append(RedisStore store, String letter) throws IOException {
        try (Ledger ledger = store.target(SCHEMA).open()) {
            append(ledger, letter);
        }
    }

    static String read(RedisStore store) {
        try (StoreClient<String, String> client = Store.online(SCHEMA, store).openClient()) {
            return client.get("key").orElse("");
        }
    }
}
