package dev.tallybird.jdbc;

import static dev.tallybird.jdbc.SharedServer.SERVER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tallybird.TallybirdException;
import dev.tallybird.internal.carry.Carrier;
import dev.tallybird.store.Secret;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** URLs, logins and passwords. */
class SettingsTest {
    private final String name = SharedServer.newName();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdbc:mysql://127.0.0.1/db?password=swordfish                  | a 'mysql' database
            jdbc:oracle:thin:scott/swordfish@127.0.0.1                    | a 'oracle' database
            postgres://me:swordfish@127.0.0.1/db                          | must have the form
            jdbc:postgresql://me:swordfish@127.0.0.1/db                   | must have the form
            jdbc:postgresql://127.0.0.1?password=swordfish                | must have the form
            jdbc:postgresql://127.0.0.1/db;password=swordfish             | must have the form
            jdbc:postgresql://127.0.0.1:99999/db?password=swordfish       | must have the form
            jdbc:postgresql://127.0.0.1/db?password=%swordfish            | setting 1 in the URL
            jdbc:postgresql://127.0.0.1/db?password=a&swordfish           | setting 2 in the URL
            jdbc:postgresql://127.0.0.1/db?sslMode=require&user=swordfish | not one of the driver's
            """)
    void aBadUrlIsRefusedWithoutBeingQuoted(String url, String reason) {
        Throwable refusal = catchThrowable(() -> JdbcStore.at(url));
        assertThat(refusal).isInstanceOf(TallybirdException.class).hasMessageContaining(reason);
        assertThat(traceOf(refusal)).doesNotContain("swordfish");
    }

    @Test
    void badArgumentsAreRefused() {
        JdbcStore store = JdbcStore.at("jdbc:postgresql://127.0.0.1/db");
        for (Runnable call : List.<Runnable>of(
                () -> store.named(""),
                () -> store.named("a\0"),
                () -> store.named("a".repeat(201)),
                () -> store.withShards(0),
                () -> store.withShards(1025),
                () -> store.withTimeout(Duration.ZERO),
                () -> store.withSetting("sslMode", "require"))) {
            assertThatThrownBy(call::run)
                    .isInstanceOf(TallybirdException.class)
                    .hasMessageContaining("127.0.0.1:5432/db");
        }
    }

    @Test
    void descriptionsOfOnePlaceAreEqual() {
        JdbcStore store = JdbcStore.at("jdbc:postgresql://localhost/db");
        JdbcStore same = JdbcStore.at("jdbc:postgresql://LOCALHOST:5432/db?user=me&password=a")
                .withShards(2);
        assertThat(Carrier.unpack(Carrier.pack(same), JdbcStore.class))
                .isEqualTo(store)
                .hasSameHashCodeAs(store);
        assertThat(store)
                .isNotEqualTo(store.named("other"))
                .isNotEqualTo(store.withSetting("currentSchema", "other"))
                .isNotEqualTo(JdbcStore.at("jdbc:postgresql://localhost/other"));
    }

    @Test
    void aPasswordInTheUrlReachesNoDescriptionErrorOrLog() throws IOException {
        var log = new ByteArrayOutputStream();
        var handler = new StreamHandler(log, new SimpleFormatter());
        Logger driver = Logger.getLogger("org.postgresql");
        handler.setLevel(Level.ALL);
        driver.setLevel(Level.ALL);
        driver.addHandler(handler);
        String login = "?user=" + PostgresServer.USER + "&password=" + SERVER.password();
        try {
            JdbcStore store = JdbcStore.at(SERVER.url() + login).named(name);
            Texts.append(store, "a");
            assertThat(store
                            + store.describe()
                            + store.target(Texts.SCHEMA)
                            + store.outbox(Texts.SCHEMA).intake())
                    .contains(SERVER.url())
                    .doesNotContain(SERVER.password());
            for (String url : List.of(SERVER.url() + login + "wrong", SERVER.url("missing") + login)) {
                Throwable failure = catchThrowable(() -> Texts.append(JdbcStore.at(url), "b"));
                assertThat(failure)
                        .isInstanceOf(TallybirdException.class)
                        .hasMessageFindingMatch("password authentication failed|\"missing\" does not exist");
                assertThat(traceOf(failure)).doesNotContain(SERVER.password());
            }
        } finally {
            driver.removeHandler(handler);
            driver.setLevel(null);
        }
        handler.flush();
        assertThat(log.toString(StandardCharsets.UTF_8)).contains(SERVER.url()).doesNotContain(SERVER.password());
    }

    @Test
    void aPasswordInAFileIsReadWhenItIsNeededAndDoesNotTravel(@TempDir Path directory) throws IOException {
        Path file = directory.resolve("password");
        JdbcStore store = SERVER.store().named(name).withPassword(Secret.fromFile(file));
        assertThatThrownBy(() -> Texts.append(store, "a"))
                .isInstanceOf(TallybirdException.class)
                .hasMessageContaining(file.toString());

        Files.writeString(file, SERVER.password() + "\n");
        byte[] packed = Carrier.pack(store);
        Texts.append(Carrier.unpack(packed, JdbcStore.class), "b");
        assertThat(Texts.total(store)).isEqualTo("b");
        assertThat(new String(packed, StandardCharsets.ISO_8859_1))
                .doesNotContain(SERVER.password().substring(0, 20));
    }

    @Test
    void aPasswordComesFromTheEnvironment() throws Exception {
        SERVER.sql(SERVER.url(), "create role environment login superuser password $$" + System.getenv("PATH") + "$$");
        JdbcStore store = SERVER.store().named(name).withUser("environment");
        Texts.append(store.withPassword(Secret.fromEnvironment("PATH")), "a");
        assertThatThrownBy(() -> Texts.total(store.withPassword(Secret.fromEnvironment("TALLYBIRD_UNSET"))))
                .isInstanceOf(TallybirdException.class)
                .hasMessageContaining("TALLYBIRD_UNSET");
    }

    @Test
    void aWriterNeedsOnlyASchemaAndAReaderOnlySelect() throws Exception {
        SERVER.sql(SERVER.url(), """
                create role writer login password 'w'; create role reader login password 'r';
                create schema sums authorization writer; grant usage on schema sums to reader""");
        JdbcStore store = JdbcStore.at(SERVER.url() + "?currentSchema=sums");
        JdbcStore reading = store.withUser("reader").withPassword(Secret.of("r"));
        Texts.append(store.withUser("writer").withPassword(Secret.of("w")), "a");
        SERVER.sql(SERVER.url(), "grant select on all tables in schema sums to reader");

        assertThat(Texts.total(reading)).isEqualTo("a");
        assertThatThrownBy(() -> Texts.append(reading, "b"))
                .isInstanceOf(TallybirdException.class)
                .hasMessageContaining("permission denied");
    }

    private static String traceOf(Throwable failure) {
        var trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        return trace.toString();
    }
}
