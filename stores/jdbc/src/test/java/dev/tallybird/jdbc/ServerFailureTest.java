package dev.tallybird.jdbc;

import static dev.tallybird.jdbc.Texts.SCHEMA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.Codecs;
import dev.tallybird.files.TextFiles;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Tail;
import dev.tallybird.store.Store;
import dev.tallybird.store.StoreClient;
import dev.tallybird.storm.RunningJob;
import dev.tallybird.storm.StormPlatform;
import dev.tallybird.target.Ledger;
import dev.tallybird.time.Batcher;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A server with TLS that is killed and frozen. Left to itself, it would keep commits in memory for ten seconds. */
class ServerFailureTest {
    private static PostgresServer server;
    private static Path certificate;

    @BeforeAll
    static void startServer(@TempDir Path directory) throws Exception {
        server = PostgresServer.start("fsync=off", "synchronous_commit=off", "wal_writer_delay=10s");
        KeyStore keys = selfSigned(directory.resolve("keys.p12"));
        certificate = server.write(
                "server.crt", pem("CERTIFICATE", keys.getCertificate("server").getEncoded()));
        Path key = server.write(
                "server.key",
                pem("PRIVATE KEY", keys.getKey("server", "unused".toCharArray()).getEncoded()));
        for (String setting :
                List.of("ssl = on", "ssl_cert_file = '" + certificate + "'", "ssl_key_file = '" + key + "'")) {
            server.sql(server.url(), "alter system set " + setting);
        }
        server.restart();
    }

    @AfterAll
    static void stopServer() {
        server.close();
    }

    @Test
    void commitsSurviveAKillAndConnectionsAreOpenedAgain() throws IOException {
        JdbcStore store = verified("killed");
        try (Ledger ledger = store.target(SCHEMA).open();
                StoreClient<String, String> client = Texts.client(store)) {
            Texts.commit(ledger, Texts.cell("a"));
            server.kill();
            assertThatThrownBy(() -> ledger.token(0))
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining("'killed'");
            assertThatThrownBy(() -> client.get("key")).isInstanceOf(UncheckedIOException.class);
            server.restart();
            Texts.commit(ledger, Texts.cell("b"));

            // This time nobody notices, and the idle connection is dead when it is next needed.
            server.restart();
            assertThat(client.get("key")).contains("ab");
        }
    }

    @Test
    void aFrozenServerDoesNotHoldAWriterWhoseMessageFillsTheSocket() throws IOException {
        JdbcStore store = verified("frozen");
        Texts.append(store, "a");
        try (Ledger ledger =
                store.withTimeout(Duration.ofSeconds(2)).target(SCHEMA).open()) {
            Texts.commit(ledger, Texts.cell("b"));
            long token = ledger.token(0);
            server.freeze();
            try {
                assertThatThrownBy(() -> ledger.commit(0, token, Map.of(), CellCursor.empty(), new byte[64 << 20]))
                        .isInstanceOf(IOException.class)
                        .hasMessageContaining("no answer in 3000 ms");
            } finally {
                server.thaw();
            }
            Texts.commit(ledger, Texts.cell("c"));
        }
        assertThat(Texts.total(store)).isEqualTo("abc");
    }

    @Test
    void aCertificateThatIsNotTrustedIsRefused() {
        JdbcStore store = verified("untrusted").withSetting("sslfactory", "org.postgresql.ssl.DefaultJavaSSLFactory");
        assertThatThrownBy(() -> Texts.append(store, "a")).hasMessageContaining("certification path");
    }

    @Test
    void aChainedSumOnStormEndsExactThroughAKill(@TempDir Path input) throws Exception {
        Store<String, Long> words = counts("words");
        Store<String, Long> histogram = counts("histogram");
        writeWords(input, 5_000);
        // How many words there are of each count.
        Tail job = Producer.source(TextFiles.lines(input.toString()))
                .sumByKey(words, (word, out) -> out.emit(word, 1L))
                .sumByKey(histogram, (changed, out) -> {
                    changed.value().previous().ifPresent(before -> out.emit("seen " + before, -1L));
                    out.emit("seen " + changed.value().total(Monoids.longSum()), 1L);
                });

        try (RunningJob running = StormPlatform.local().plan(job).start()) {
            running.drain();
            writeWords(input, 10_000);
            writeWords(input, 15_000);
            server.restart();
            writeWords(input, 20_000);
            running.drain();
            String others = "select count(*) - 1 from pg_stat_activity where backend_type = 'client backend'";
            assertThat(Integer.parseInt(server.sql(server.url(), others).get(0)))
                    .isBetween(1, 2 * Pool.SIZE);
        }
        assertThat(totals(words)).hasSize(20_000).containsEntry("word 0", 4L).containsEntry("word 19999", 1L);
        assertThat(totals(histogram))
                .isEqualTo(Map.of("seen 1", 5_000L, "seen 2", 5_000L, "seen 3", 5_000L, "seen 4", 5_000L));
    }

    private static void writeWords(Path input, int count) throws IOException {
        List<String> words =
                IntStream.range(0, count).mapToObj(i -> "word " + i).toList();
        Files.write(input.resolve("words"), words, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    private static JdbcStore verified(String name) {
        return server.store(server.url() + "?sslmode=verify-full")
                .withSetting("sslrootcert", certificate.toString())
                .named(name);
    }

    private static Store<String, Long> counts(String name) {
        return Store.online(StoreSchema.of(name, Codecs.string(), Monoids.longSum(), Batcher.hours(1)), verified(name));
    }

    private static Map<String, Long> totals(Store<String, Long> store) {
        var totals = new HashMap<String, Long>();
        try (StoreClient<String, Long> client = store.openClient()) {
            client.forEach(reading -> totals.put(reading.key(), reading.total().orElseThrow()));
        }
        return totals;
    }

    private static KeyStore selfSigned(Path file) throws Exception {
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
        command.addAll(List.of("-genkeypair -alias server -keyalg EC -dname CN=test -ext san=ip:127.0.0.1".split(" ")));
        command.addAll(List.of("-storepass", "unused", "-keystore", file.toString()));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        return KeyStore.getInstance(file.toFile(), "unused".toCharArray());
    }

    private static String pem(String kind, byte[] bytes) {
        return "-----BEGIN " + kind + "-----\n" + Base64.getMimeEncoder().encodeToString(bytes) + "\n-----END " + kind
                + "-----\n";
    }
}
