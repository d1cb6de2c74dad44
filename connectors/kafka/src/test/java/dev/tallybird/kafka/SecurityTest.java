package dev.tallybird.kafka;

import static dev.tallybird.kafka.TestTopic.BROKER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tallybird.TallybirdException;
import dev.tallybird.producer.Producer;
import dev.tallybird.storm.StormPlatform;
import dev.tallybird.target.Ledger;
import java.io.ByteArrayOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** TLS and SASL work, and no password shows anywhere. */
class SecurityTest {
    private final Logger logs = Logger.getLogger("org.apache.kafka");
    private final ByteArrayOutputStream logged = new ByteArrayOutputStream();
    private final Handler handler = new StreamHandler(logged, new SimpleFormatter());

    @BeforeEach
    void captureLogs() {
        handler.setLevel(Level.ALL);
        logs.setLevel(Level.FINE);
        logs.addHandler(handler);
    }

    @AfterEach
    void releaseLogs() {
        logs.removeHandler(handler);
        logs.setLevel(null);
    }

    @Test
    void readsAndWritesWithTheRightPassword() throws Exception {
        var topic = new TestTopic(1);
        KafkaTopic secure = secure(topic, BROKER.password());
        KafkaSink<String> sink = KafkaSink.ofValues(secure, "job", StringSerializer::new);
        KafkaSource<String> source = KafkaSource.of(secure, TestTopic.TEXT);
        try (Ledger ledger = sink.onlineTarget().orElseThrow().open()) {
            SinkTest.commit(ledger, sink, 0, 1, "over TLS");
        }
        topic.awaitDecided(0);

        assertThat(Follower.drain(source, new HashMap<>())).containsExactly("over TLS");
        String plan = StormPlatform.local()
                .plan(Producer.source(source).write(sink))
                .explain()
                .toString();
        assertThat(plan + secure + source + sink + source.log() + source.archive() + sink.onlineTarget() + logs())
                .contains(topic.name, "sasl.jaas.config = [hidden]")
                .doesNotContain(BROKER.password());
    }

    @Test
    void aWrongPasswordStopsTheJob() throws Exception {
        assertRefused(secure(new TestTopic(1), "sesame"), "Authentication failed");
    }

    @Test
    void aMalformedLoginIsNotQuoted() throws Exception {
        KafkaTopic topic = secure(new TestTopic(1), "");
        assertRefused(
                topic.with("sasl.jaas.config", "Module required password=open sesame;"),
                "sasl.jaas.config is not of the form");
        assertRefused(topic.with("sasl.jaas.config", "Module sesame;"), "sasl.jaas.config is not of the form");
    }

    @Test
    void anAddressTakesNoCredentials() {
        assertThatThrownBy(() -> KafkaTopic.at("user:sesame@127.0.0.1:1", "topic"))
                .isInstanceOf(TallybirdException.class)
                .hasMessageNotContaining("sesame");
    }

    private void assertRefused(KafkaTopic topic, String message) {
        Throwable failure =
                catchThrowable(() -> Follower.drain(KafkaSource.of(topic, TestTopic.TEXT), new HashMap<>()));
        assertThat(failure).isInstanceOf(TallybirdException.class).hasMessageContaining(message);
        var trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        assertThat(trace + logs()).doesNotContainIgnoringCase("sesame");
    }

    private String logs() {
        handler.flush();
        return logged.toString(UTF_8);
    }

    private static KafkaTopic secure(TestTopic topic, String password) {
        return KafkaTopic.at(BROKER.secureBootstrapServers(), topic.name).with(BROKER.secureSettings(password));
    }
}
