package dev.tallybird.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.TallybirdException;
import dev.tallybird.redis.fixture.RedisServer;
import dev.tallybird.store.Store;
import dev.tallybird.time.BatchId;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AccessTest {
    private static final String SECRET = "s3cr:et@/+";
    private static final String ENCODED = "s3cr:et%40%2F+";

    /** What the manual tells people to grant. */
    private static final String RIGHTS = "~tallybird:* +@read +@write +@transaction +@connection +eval +info -@admin";

    @TempDir
    Path directory;

    @Test
    void everyWayToGiveAPasswordSignsIn() throws IOException {
        Path file = Files.writeString(directory.resolve("password"), SECRET + "\n");
        try (RedisServer server = RedisServer.start(
                directory,
                "requirepass " + SECRET,
                "user writer on >" + SECRET + " \">" + System.getenv("PATH") + "\" " + RIGHTS,
                "user reader on >" + SECRET + " ~tallybird:* +@read")) {
            RedisStore store = Texts.at(server.uri());
            Texts.append(store.withPassword(SECRET), "a");
            Texts.append(Texts.at(server.uri().replace("//", "//:" + ENCODED + "@")), "b");
            Texts.append(Texts.at(server.uri().replace("//", "//writer:" + ENCODED + "@")), "c");
            Texts.append(store.withUser("writer").withPasswordFromEnvironment("PATH"), "d");
            RedisStore fromFile = store.withUser("writer").withPasswordFromFile(file);
            Texts.append(fromFile, "e");
            fromFile.trim(Texts.SCHEMA, new BatchId(0));

            assertThat(Texts.read(store.withUser("reader").withPassword(SECRET)))
                    .isEqualTo("abcde");
            var bytes = new ByteArrayOutputStream();
            try (var out = new ObjectOutputStream(bytes)) {
                out.writeObject(fromFile.target(Texts.SCHEMA));
            }
            assertThat(bytes.toString(UTF_8)).contains("writer").doesNotContain("s3cr");
            assertRefused(() -> Texts.read(store), "NOAUTH");
            assertRefused(() -> Texts.read(store.withPassword(SECRET + "x")), "refused to sign in the default user");
            assertRefused(() -> Texts.append(store.withUser("reader").withPassword(SECRET), "f"), "NOPERM");
            assertRefused(() -> Texts.read(store.withPasswordFromEnvironment("TALLYBIRD_UNSET")), "TALLYBIRD_UNSET");
            assertRefused(() -> Texts.read(store.withPasswordFromFile(directory.resolve("absent"))), "absent");
        }
    }

    @Test
    void noTextShowsAPassword() throws IOException {
        RedisStore store = Texts.at("redis://user:" + ENCODED + "@127.0.0.1");
        assertThat(store)
                .hasToString("Redis store at 127.0.0.1:6379 named 'default'")
                .isEqualTo(Texts.at("redis://127.0.0.1:6379/0"));
        assertThat(store.target(Texts.SCHEMA) + " " + store.outbox(Texts.SCHEMA) + Store.online(Texts.SCHEMA, store))
                .doesNotContain("s3cr");
        for (String uri : List.of(
                "redis://:s3cr et@127.0.0.1",
                "redis://:" + SECRET + "@127.0.0.1",
                "redis://s3cr@127.0.0.1",
                "http://:s3cr@127.0.0.1",
                "redis:s3cr",
                "redis://:s3cr@127.0.0.1:99999",
                "redis://127.0.0.1?password=s3cr")) {
            assertRefused(() -> RedisStore.at(uri), "a Redis URI is not valid");
        }
        try (RedisServer server = RedisServer.start(directory, "rename-command AUTH \"\"")) {
            assertRefused(() -> Texts.read(Texts.at(server.uri()).withPassword(SECRET)), "refused to sign in");
        }
    }

    @Test
    void tlsChecksTheAuthorityAndTheName() throws Exception {
        keytool("-alias", "authority", "-dname", "CN=Test authority", "-ext", "bc:c");
        keytool("-alias", "server", "-dname", "CN=Test server", "-ext", "san=ip:127.0.0.1", "-signer", "authority");
        KeyStore keys = KeyStore.getInstance(directory.resolve("keys").toFile(), "secret".toCharArray());
        Path authority = Files.writeString(
                directory.resolve("authority.pem"),
                pem("CERTIFICATE", keys.getCertificate("authority").getEncoded()));
        Path identity = Files.writeString(
                directory.resolve("server.pem"),
                pem("CERTIFICATE", keys.getCertificate("server").getEncoded())
                        + pem(
                                "PRIVATE KEY",
                                keys.getKey("server", "secret".toCharArray()).getEncoded()));
        try (RedisServer server = RedisServer.startTls(directory, identity)) {
            RedisStore store = Texts.at(server.uri()).trusting(authority);
            Texts.append(store, "a");
            assertThat(Texts.read(store)).isEqualTo("a");

            assertThatThrownBy(() -> Texts.read(Texts.at(server.uri()))).hasMessageContaining("certification path");
            assertThatThrownBy(() -> Texts.read(
                            Texts.at("rediss://localhost:" + server.port()).trusting(authority)))
                    .hasMessageContaining("matching localhost");
            assertRefused(() -> store.trusting(directory.resolve("redis.conf")), "cannot read certificates");
            assertRefused(() -> Texts.at("redis://127.0.0.1").trusting(authority), "rediss://");
        }
    }

    private static void assertRefused(ThrowingCallable action, String reason) {
        assertThatThrownBy(action)
                .isInstanceOf(TallybirdException.class)
                .hasMessageContaining(reason)
                .satisfies(failure -> {
                    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
                        assertThat(cause.toString()).doesNotContain("s3cr");
                    }
                });
    }

    private void keytool(String... arguments) throws IOException, InterruptedException {
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
        command.addAll(List.of("-genkeypair", "-keyalg", "EC", "-keystore", "keys", "-storepass", "secret"));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }

    private static String pem(String kind, byte[] bytes) {
        return "-----BEGIN " + kind + "-----\n" + Base64.getMimeEncoder().encodeToString(bytes) + "\n-----END " + kind
                + "-----\n";
    }
}
