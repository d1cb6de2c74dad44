package dev.tallybird.jdbc;

import static dev.tallybird.jdbc.SharedServer.SERVER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.codec.Codecs;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Position;
import dev.tallybird.store.StoreClient;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.Outbox;
import dev.tallybird.target.SourcePartition;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StoredFormatTest {
    @Test
    void aStoreInFormat1IsReadAndAddedTo() throws Exception {
        String url = SERVER.newDatabase();
        try (InputStream dump = getClass().getResourceAsStream("/format-1.sql")) {
            SERVER.sql(url, new String(dump.readAllBytes(), UTF_8));
        }
        JdbcStore store = SERVER.store(url).withShards(1);
        var partition = new SourcePartition("events", "first");
        String longKey = "k".repeat(1030);
        try (Ledger ledger = store.target(Texts.SCHEMA).open();
                Outbox.Reader log = store.outbox(Texts.SCHEMA).openReader();
                StoreClient<String, String> client = Texts.client(store)) {
            assertThat(ledger.checkpoint(0).applied()).isEqualTo(Map.of(partition, new Position(7, "mark")));
            Position first = log.first(Outbox.partitionOf(0));
            assertThat(log.read(Outbox.partitionOf(0), first, new LogReader.Limit(Long.MAX_VALUE, 100, false))
                            .orElseThrow()
                            .payload())
                    .asString(UTF_8)
                    .isEqualTo("queued");

            var moved = Map.of(partition, new Position(8, ""));
            ledger.commit(
                    0,
                    ledger.token(0),
                    moved,
                    Texts.cells(List.of(Codecs.string().encode(longKey)), 0, "er"));
            assertThat(ledger.checkpoint(0).applied()).isEqualTo(moved);
            assertThat(client.get("key")).contains("short");
            assertThat(client.get(longKey)).contains("longer");
        }
    }
}
