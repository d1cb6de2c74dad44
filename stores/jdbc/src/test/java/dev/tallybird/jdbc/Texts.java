package dev.tallybird.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.cell.BlockCursor;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.WrittenCell;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codecs;
import dev.tallybird.store.Store;
import dev.tallybird.store.StoreClient;
import dev.tallybird.target.Ledger;
import dev.tallybird.time.Batcher;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Stores of strings under concatenation, which shows a commit that is lost, doubled or out of order. */
final class Texts {
    static final StoreSchema<String, String> SCHEMA =
            StoreSchema.of("texts", Codecs.string(), Monoids.concatenation(), Batcher.hours(1));

    private Texts() {}

    /** The same text for each of some encoded keys, which are in order. */
    static CellCursor cells(Collection<byte[]> keys, long batch, String text) {
        var block = new ByteWriter();
        var cell = new WrittenCell();
        for (byte[] key : keys) {
            cell.begin();
            cell.key.writeBytes(key);
            Codecs.string().write(text, cell.value);
            cell.finish(batch).appendTo(block);
        }
        return new BlockCursor(block.toByteArray());
    }

    /** A text for the key that {@link #total} reads. */
    static CellCursor cell(String text) {
        return cells(List.of(Codecs.string().encode("key")), 0, text);
    }

    static void commit(Ledger ledger, CellCursor cells) throws IOException {
        assertThat(ledger.commit(0, ledger.token(0), Map.of(), cells)).isPresent();
    }

    static void append(JdbcStore store, String text) throws IOException {
        try (Ledger ledger = store.target(SCHEMA).open()) {
            commit(ledger, cell(text));
        }
    }

    static StoreClient<String, String> client(JdbcStore store) {
        return Store.online(SCHEMA, store).openClient();
    }

    static String total(JdbcStore store) {
        try (StoreClient<String, String> client = client(store)) {
            return client.get("key").orElse("");
        }
    }

    static List<byte[]> keys(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> Codecs.string().encode("key " + (1_000_000 + i)))
                .toList();
    }
}
