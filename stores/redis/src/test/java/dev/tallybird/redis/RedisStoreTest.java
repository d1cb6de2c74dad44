package dev.tallybird.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.TallybirdException;
import dev.tallybird.cell.KeyBounds;
import dev.tallybird.cell.KeyRouting;
import dev.tallybird.codec.Codecs;
import dev.tallybird.redis.fixture.RedisServer;
import dev.tallybird.source.Chunk;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Position;
import dev.tallybird.store.OnlineReader;
import dev.tallybird.store.Store;
import dev.tallybird.store.StoreClient;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.Outbox;
import dev.tallybird.testkit.OnlineStoreContract;
import dev.tallybird.time.BatchId;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;

/** The contract on a standalone server, and what is particular to the layout. */
class RedisStoreTest extends OnlineStoreContract {
    private static RedisServer server;
    private static Jedis redis;

    @BeforeAll
    static void start(@TempDir Path directory) throws IOException {
        server = RedisServer.start(directory);
        redis = server.connect();
    }

    @AfterAll
    static void stop() {
        redis.close();
        server.close();
    }

    @BeforeEach
    void reset() {
        redis.configSet(Map.of("maxmemory", "0", "maxmemory-policy", "noeviction"));
        redis.flushAll();
    }

    @Override
    protected RedisStore store(int shards) {
        return RedisStore.at(server.uri()).withShards(shards);
    }

    @Test
    void namesAndDatabasesKeepStoresApart() throws IOException {
        var stores = new ArrayList<>(List.of(RedisStore.at(server.uri() + "/3").withShards(1)));
        for (String name : List.of("default", "", "a", "a:0}:", "a%3A0%7D%3A", "{*}\r\nPING", "é")) {
            stores.add(store(1).named(name));
        }
        assertThat(stores).doesNotHaveDuplicates();
        for (RedisStore store : stores) {
            try (Ledger ledger = store.target(TEXTS).open()) {
                add(ledger, 0, cells(TEXTS, Map.of(new Slot("", 1), store.describe(), new Slot("+[(\r\n", 1), "x")));
            }
        }
        for (RedisStore store : stores) {
            try (OnlineReader reader = store.openReader(TEXTS)) {
                assertThat(scan(reader))
                        .isEqualTo(Map.of(new Slot("", 1), store.describe(), new Slot("+[(\r\n", 1), "x"));
            }
        }
    }

    @Test
    void aHotKeyKeepsOneCellForEachBatchAndIsReadWithOneCommand() throws IOException {
        try (Ledger ledger = store(1).target(COUNTS).open();
                StoreClient<String, Long> client =
                        Store.online(COUNTS, store(1)).openClient()) {
            for (int step = 0; step < 3000; step++) {
                add(ledger, 0, cells(COUNTS, Map.of(new Slot("hot", step / 10), 1L)));
            }
            assertThat(client.get("hot")).contains(3000L);
            redis.configResetStat();
            assertThat(client.get("hot")).contains(3000L);
            assertThat(redis.info("commandstats").lines().filter(line -> line.matches("cmdstat_(?!config).*")))
                    .singleElement()
                    .asString()
                    .startsWith("cmdstat_hmget:calls=1,");
        }
        byte[] hash = "tallybird:{default:0}:cells".getBytes(UTF_8);
        byte[] key = Codecs.string().encode("hot");
        assertThat(redis.hstrlen(hash, Fields.recent(key))).isBetween(1L, 270L);
        assertThat(redis.hstrlen(hash, Fields.older(key))).isBetween(900L, 300L * 5);
    }

    @Test
    void aTrimFreesMemoryEvenOnAFullServer() throws IOException {
        try (Ledger ledger = store(1).target(TEXTS).open();
                OnlineReader reader = store(1).openReader(TEXTS)) {
            add(ledger, 0, cells(TEXTS, many(500, 1, "old")));
            add(ledger, 0, cells(TEXTS, Map.of(new Slot("key 1", 2), "new")));
            Ledger.Checkpoint before = ledger.checkpoint(0);
            redis.configSet("maxmemory", "1");
            assertThatThrownBy(() -> add(ledger, 0, cells(TEXTS, many(5, 2, "refused"))))
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining("OOM");

            store(1).trim(TEXTS, new BatchId(2));

            assertThat(ledger.checkpoint(0)).isEqualTo(before);
            assertThat(scan(reader)).isEqualTo(Map.of(new Slot("key 1", 2), "new"));
            assertThat(redis.zcard("tallybird:{default:0}:index")).isOne();
            assertThat(redis.hlen("tallybird:{default:0}:cells")).isEqualTo(3);
        }
    }

    @Test
    void trimsBesideCommitsLoseNothingThatIsKept() throws IOException {
        var reached = new AtomicLong();
        var done = new AtomicBoolean();
        var trims = CompletableFuture.runAsync(() -> {
            try {
                while (!done.get()) {
                    store(1).trim(TEXTS, new BatchId(reached.get()));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        try (Ledger ledger = store(1).target(TEXTS).open();
                OnlineReader reader = store(1).openReader(TEXTS)) {
            for (int batch = 1; batch <= 150; batch++) {
                reached.set(batch);
                for (int i = 0; i < 2; i++) {
                    add(ledger, 0, cells(TEXTS, many(200, batch, "x")));
                }
                // After a trim of its own, no other can move during the scan.
                store(1).trim(TEXTS, new BatchId(batch));
                assertThat(scan(reader)).isEqualTo(many(200, batch, "xx"));
            }
        } finally {
            done.set(true);
            trims.join();
        }
    }

    @Test
    void aScanFailsRatherThanSkipWhatATrimTook() throws IOException {
        try (Ledger ledger = store(1).target(TEXTS).open();
                OnlineReader reader = store(1).openReader(TEXTS)) {
            add(ledger, 0, cells(TEXTS, many(500, 1, "x")));
            add(ledger, 0, cells(TEXTS, many(500, 2, "x")));
            try (OnlineReader.Snapshot snapshot = reader.scan(KeyBounds.ALL)) {
                store(1).trim(TEXTS, new BatchId(2));
                assertThatThrownBy(() -> concatenate(snapshot.cells().get(0)))
                        .hasMessageContaining("trimmed during a scan");
            }
        }
    }

    @Test
    void anEvictingServerIsRefusedBeforeAnyWrite() {
        redis.configSet("maxmemory-policy", "allkeys-lru");
        assertThatThrownBy(() -> store(1).target(TEXTS).open())
                .isInstanceOf(TallybirdException.class)
                .hasMessageContainingAll("allkeys-lru", "noeviction");
        assertThat(redis.dbSize()).isZero();
    }

    @Test
    void aKeyOfAnotherTypeFailsTheCommitBeforeItWrites() throws IOException {
        try (Ledger ledger = store(1).target(TEXTS).open();
                OnlineReader reader = store(1).openReader(TEXTS)) {
            redis.set("tallybird:{default:0}:index", "something else");
            assertThatThrownBy(() -> add(ledger, 0, cells(TEXTS, many(1, 1, "x"))))
                    .hasMessageContaining("WRONGTYPE");
            assertThat(ledger.token(0)).isZero();
            assertThat(find(reader, "key 0")).isEmpty();
        }
    }

    @Test
    void aReaderFollowsAStoreThatIsMadeAnewWithOtherShards() throws IOException {
        try (OnlineReader reader = store(1).openReader(TEXTS)) {
            for (int shards : List.of(7, 1, 5)) {
                redis.flushAll();
                try (Ledger ledger = store(shards).target(TEXTS).open()) {
                    int shard = KeyRouting.placeOf(Codecs.string().encode("key 0"), shards);
                    add(ledger, shard, cells(TEXTS, many(1, shards, "x")));
                }
                assertThat(find(reader, "key 0")).isEqualTo(many(1, shards, "x"));
            }
        }
    }

    @Test
    void formatOneIsReadAndAnotherIsRefused() throws IOException {
        try (InputStream commands = getClass().getResourceAsStream("/format-1.txt")) {
            for (String line :
                    new String(commands.readAllBytes(), UTF_8).lines().toList()) {
                String[] words = line.split(" ", -1);
                var arguments = new ArrayList<>(List.of(words[1].getBytes(UTF_8)));
                Stream.of(words).skip(2).map(HexFormat.of()::parseHex).forEach(arguments::add);
                redis.sendCommand(Protocol.Command.valueOf(words[0]), arguments.toArray(byte[][]::new));
            }
        }
        try (Ledger ledger = store(1).target(TEXTS).open();
                Outbox.Reader log = store(1).outbox(TEXTS).openReader();
                OnlineReader reader = store(1).openReader(TEXTS)) {
            assertThat(scan(reader))
                    .isEqualTo(Map.of(new Slot("a", 1), "old", new Slot("a", 2), "new", new Slot("b", 2), "x"));
            assertThat(ledger.checkpoint(0))
                    .isEqualTo(new Ledger.Checkpoint(77, Map.of(PARTITION, new Position(5, "m"))));
            Chunk chunk = log.read("shard 0", Position.START, new LogReader.Limit(9, 9, false))
                    .orElseThrow();
            assertThat(chunk.payload()).asString(UTF_8).isEqualTo("entry");
            assertThat(chunk.to()).isEqualTo(new Position(1, "77"));
        }
        redis.setrange("tallybird:{default:0}:descriptor", 15, "\2");
        assertThatThrownBy(() -> store(1).target(TEXTS).open()).hasMessageContaining("format version 2");
    }

    static Map<Slot, String> many(int keys, long batch, String text) {
        var deltas = new HashMap<Slot, String>();
        for (int i = 0; i < keys; i++) {
            deltas.put(new Slot("key " + i, batch), text);
        }
        return deltas;
    }
}
