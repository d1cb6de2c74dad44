package dev.tallybird.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.redis.fixture.RedisServer;
import dev.tallybird.source.Chunk;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Position;
import dev.tallybird.store.Store;
import dev.tallybird.store.StoreClient;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.Outbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

class FailureTest {
    private static final LogReader.Limit UNLIMITED = new LogReader.Limit(Long.MAX_VALUE, 1 << 20, false);
    private static final String QUEUE = Outbox.partitionOf(0);

    @TempDir
    Path directory;

    @Test
    void withAnAppendOnlyFileEverythingSurvivesAKill() throws IOException {
        try (RedisServer server = RedisServer.start(directory, "appendonly yes", "appendfsync always");
                Ledger ledger = Texts.at(server.uri()).target(Texts.SCHEMA).open();
                Outbox.Reader log = Texts.at(server.uri()).outbox(Texts.SCHEMA).openReader();
                StoreClient<String, String> client =
                        Store.online(Texts.SCHEMA, Texts.at(server.uri())).openClient()) {
            Texts.append(ledger, "a");
            Chunk first = log.read(QUEUE, Position.START, UNLIMITED).orElseThrow();
            assertThat(client.get("key")).contains("a");

            server.kill();
            assertThatThrownBy(() -> ledger.token(0))
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining(":" + server.port());
            server.restart();

            Texts.append(ledger, "b");
            assertThat(client.get("key")).contains("ab");
            assertThat(log.read(QUEUE, first.to(), UNLIMITED).orElseThrow().payload())
                    .containsExactly('b');
        }
    }

    @Test
    void aRestartTakesBackValuesWithTheirPositionsAndAReadEntryIsMissed() throws IOException {
        try (RedisServer server = RedisServer.start(directory);
                Ledger ledger = Texts.at(server.uri()).target(Texts.SCHEMA).open();
                Outbox.Reader log = Texts.at(server.uri()).outbox(Texts.SCHEMA).openReader()) {
            Texts.append(ledger, "a");
            Ledger.Checkpoint saved = ledger.checkpoint(0);
            try (Jedis redis = server.connect()) {
                redis.save();
            }
            Texts.append(ledger, "b");
            long lostToken = ledger.token(0);
            Position read =
                    log.read(QUEUE, Position.START, UNLIMITED).orElseThrow().to();
            var upToRead = new LogReader.Limit(read.offset(), 1, false, read.mark());
            assertThat(log.read(QUEUE, Position.START, upToRead)).isPresent();

            server.restart();

            assertThat(ledger.checkpoint(0)).isEqualTo(saved);
            assertThat(Texts.read(Texts.at(server.uri()))).isEqualTo("a");
            assertThat(ledger.commit(0, lostToken, Map.of(), CellCursor.empty()))
                    .isEmpty();
            for (String replayed : List.of("B", "C")) {
                assertThatThrownBy(() -> log.read(QUEUE, read, UNLIMITED)).hasMessageContaining("taken some back");
                assertThatThrownBy(() -> log.read(QUEUE, Position.START, upToRead))
                        .hasMessageContaining("taken some back");
                assertThatThrownBy(() -> log.release(QUEUE, read)).hasMessageContaining("taken some back");
                Texts.append(ledger, replayed);
            }
        }
    }

    @Test
    void aWriterRebuildsAStoreThatWasLostWhole() throws IOException {
        try (RedisServer server = RedisServer.start(directory);
                Ledger ledger = Texts.at(server.uri()).target(Texts.SCHEMA).open()) {
            Texts.append(ledger, "a");
            server.restart();
            assertThat(ledger.checkpoint(0)).isEqualTo(new Ledger.Checkpoint(0, Map.of()));
            Texts.append(ledger, "b");
            assertThat(Texts.read(Texts.at(server.uri()))).isEqualTo("b");
        }
    }

    @Test
    void aCommitWhoseAnswerIsLostFailsAndIsNotRepeated() throws IOException {
        try (RedisServer server = RedisServer.start(directory);
                var proxy = new AnswerLosingProxy(server.port());
                Ledger ledger = Texts.at(proxy.uri()).target(Texts.SCHEMA).open()) {
            assertThatThrownBy(() -> Texts.append(ledger, "a")).isInstanceOf(IOException.class);
            assertThat(Texts.read(Texts.at(server.uri()))).isEqualTo("a");
            assertThat(ledger.checkpoint(0).applied()).containsEntry(Texts.PARTITION, new Position(1, ""));
        }
    }

    @Test
    void waitingForDiskWorksOrNamesTheVersionThatItNeeds() throws IOException {
        try (RedisServer server = RedisServer.start(directory, "appendonly yes");
                Jedis redis = server.connect();
                Ledger ledger = Texts.at(server.uri())
                        .waitingForDisk()
                        .target(Texts.SCHEMA)
                        .open();
                Outbox.Reader log = Texts.at(server.uri())
                        .waitingForDisk()
                        .outbox(Texts.SCHEMA)
                        .openReader()) {
            Texts.append(ledger, "a");
            if (redis.info("server").contains("redis_version:7.0.")) {
                assertThatThrownBy(ledger::sync).hasMessageContaining("needs Redis 7.2");
                assertThatThrownBy(() -> log.read(QUEUE, Position.START, UNLIMITED))
                        .hasMessageContaining("needs Redis 7.2");
            } else {
                ledger.sync();
                assertThat(log.read(QUEUE, Position.START, UNLIMITED)).isPresent();
                assertThat(redis.info("commandstats")).contains("cmdstat_waitaof:calls=2,");
            }
        }
    }

    @Test
    void syncVouchesOnlyForPositionsReadSinceTheLastRestart() throws IOException {
        try (RedisServer master = RedisServer.start(directory.resolve("master"), "repl-diskless-sync-delay 0");
                RedisServer replica = RedisServer.start(
                        directory.resolve("replica"), "replicaof " + RedisServer.HOST + " " + master.port());
                Ledger ledger = Texts.at(master.uri())
                        .waitingForReplicas(1)
                        .target(Texts.SCHEMA)
                        .open()) {
            Texts.append(ledger, "a");
            ledger.sync();
            assertThat(Texts.read(Texts.at(replica.uri()))).isEqualTo("a");

            master.restart();

            assertThatThrownBy(ledger::sync).isInstanceOf(IOException.class).hasMessageContaining("may have restarted");
            assertThat(ledger.checkpoint(0).token()).isZero();
            ledger.sync();
        }
    }
}
