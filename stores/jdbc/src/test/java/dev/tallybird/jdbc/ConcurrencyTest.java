package dev.tallybird.jdbc;

import static dev.tallybird.jdbc.SharedServer.SERVER;
import static dev.tallybird.jdbc.Texts.SCHEMA;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.TallybirdException;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.Codecs;
import dev.tallybird.source.Chunk;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Position;
import dev.tallybird.store.Reading;
import dev.tallybird.store.StoreClient;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.Outbox;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Writers that race, freeze, or never hear of their commit. */
class ConcurrencyTest {
    private static final LogReader.Limit UNLIMITED = new LogReader.Limit(Long.MAX_VALUE, 1 << 20, false);
    private static final String QUEUE = Outbox.partitionOf(0);

    private final String name = SharedServer.newName();
    private final JdbcStore store = SERVER.store().named(name);
    private final ExecutorService threads = Executors.newCachedThreadPool();

    @AfterEach
    void endThreads() {
        threads.shutdownNow();
    }

    @Test
    void manyCreateTheTablesAndOneStoreAtOnce() throws Exception {
        JdbcStore fresh = SERVER.store(SERVER.newDatabase());
        together(Pool.SIZE, thread -> {
            try (Ledger ledger = fresh.target(SCHEMA).open()) {
                assertThat(ledger.commit(thread, 0, Map.of(), Texts.cells(Texts.keys(1), thread, "" + thread)))
                        .isPresent();
            }
        });
        try (StoreClient<String, String> client = Texts.client(fresh)) {
            assertThat(client.get("key 1000000")).contains("01234567");
        }
    }

    @Test
    void racingWritersLoseNothingAndReadersSeeWholeCommitsOverFewConnections() throws Exception {
        List<byte[]> keys = Texts.keys(20);
        List<String> names = keys.stream().map(Codecs.string()::decode).toList();
        try (var relay = new Relay(SERVER);
                StoreClient<String, String> client = Texts.client(relay.store().named(name))) {
            together(24, thread -> {
                try (Ledger ledger = relay.store().named(name).target(SCHEMA).open()) {
                    for (int done = 0; done < 10; ) {
                        if (thread >= 4) {
                            assertThat(client.readAll(names).stream()
                                            .map(Reading::total)
                                            .distinct())
                                    .hasSize(1);
                            done++;
                        } else if (ledger.commit(0, ledger.token(0), Map.of(), Texts.cells(keys, 0, "x"))
                                .isPresent()) {
                            done++;
                        }
                    }
                }
            });
            assertThat(client.get(names.get(0))).contains("x".repeat(40));
            assertThat(relay.connections).hasValueLessThanOrEqualTo(Pool.SIZE);
        }
    }

    @Test
    void aCommitWithNoAnswerFailsAndIsNotSentAgain() throws IOException {
        try (var relay = new Relay(SERVER);
                Ledger ledger = relay.store().named(name).target(SCHEMA).open()) {
            Texts.commit(ledger, Texts.cell("first "));
            long token = ledger.token(0);
            assertThatThrownBy(() -> ledger.commit(0, token, Map.of(), Texts.cell(Relay.LOSE_ANSWER)))
                    .isInstanceOf(IOException.class);

            assertThat(relay.lostAnswers).hasValue(1);
            assertThat(ledger.token(0)).isNotEqualTo(token);
            assertThat(Texts.total(store)).isEqualTo("first " + Relay.LOSE_ANSWER);
        }
    }

    @Test
    void aFrozenWriterLosesItsLockAndItsCommit() throws Exception {
        try (var relay = new Relay(SERVER);
                Ledger zombie = relay.store().named(name).target(SCHEMA).open();
                Ledger successor =
                        store.withTimeout(Duration.ofSeconds(3)).target(SCHEMA).open()) {
            Texts.commit(zombie, Texts.cell("first "));
            long token = zombie.token(0);
            Future<OptionalLong> frozen =
                    threads.submit(() -> zombie.commit(0, token, Map.of(), Texts.cell(Relay.FREEZE)));
            String holders =
                    "select 1 from pg_stat_activity where backend_xid is not null and wait_event = 'ClientRead'";
            while (SERVER.sql(SERVER.url(), holders).isEmpty()) {
                assertThat(frozen).isNotDone();
            }

            assertThatThrownBy(() -> successor.commit(0, token, Map.of(), Texts.cell("blocked")))
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining("lock timeout");
            assertThat(successor.commit(0, token, Map.of(), Texts.cell("second")))
                    .isPresent();

            relay.thawed.countDown();
            assertThatThrownBy(frozen::get).hasCauseInstanceOf(IOException.class);
            assertThat(Texts.total(store)).isEqualTo("first second");
        }
    }

    @Test
    void anEntryThatWasLostIsNotTakenForItsSuccessor() throws Exception {
        try (Ledger ledger = store.target(SCHEMA).open();
                Outbox.Reader log = store.outbox(SCHEMA).openReader()) {
            queue(ledger, "kept");
            Chunk kept = log.read(QUEUE, Position.START, UNLIMITED).orElseThrow();
            queue(ledger, "lost");
            Chunk lost = log.read(QUEUE, kept.to(), UNLIMITED).orElseThrow();
            // What a standby that lagged by one commit holds.
            String shard = " where shard = 0 and store = (select id from tallybird_stores where name = '" + name + "')";
            SERVER.sql(SERVER.url(), "delete from tallybird_entries" + shard + " and number = 2");
            SERVER.sql(SERVER.url(), "update tallybird_shards set entries = 1" + shard);
            queue(ledger, "other");

            assertThatThrownBy(() -> log.read(QUEUE, lost.to(), UNLIMITED))
                    .isInstanceOf(TallybirdException.class)
                    .hasMessageContaining("failover");
            assertThatThrownBy(() -> log.release(QUEUE, lost.to())).isInstanceOf(TallybirdException.class);
            log.release(QUEUE, kept.to());
            assertThat(log.read(QUEUE, kept.to(), UNLIMITED).orElseThrow().payload())
                    .asString(UTF_8)
                    .isEqualTo("other");
            assertThat(SERVER.sql(SERVER.url(), "select number from tallybird_entries" + shard))
                    .containsExactly("2");
        }
    }

    private static void queue(Ledger ledger, String entry) throws IOException {
        assertThat(ledger.commit(0, ledger.token(0), Map.of(), CellCursor.empty(), entry.getBytes(UTF_8)))
                .isPresent();
    }

    private void together(int count, Task task) throws Exception {
        var start = new CyclicBarrier(count);
        var results = new ArrayList<Future<Integer>>();
        for (int i = 0; i < count; i++) {
            int thread = i;
            results.add(threads.submit(() -> {
                start.await();
                task.run(thread);
                return thread;
            }));
        }
        for (Future<Integer> result : results) {
            result.get();
        }
    }

    private interface Task {
        void run(int thread) throws IOException;
    }
}
