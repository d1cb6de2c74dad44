package dev.tallybird.kafka;

import static dev.tallybird.kafka.TestTopic.BROKER;
import static dev.tallybird.kafka.TestTopic.DAY_ONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.Position;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.SourcePartition;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

class SinkTest {
    static final SourcePartition PARTITION = new SourcePartition("source", "p");

    private final TestTopic topic = new TestTopic(1);
    private final KafkaSink<String> sink = KafkaSink.ofValues(topic.topic, "job", StringSerializer::new);

    SinkTest() throws Exception {}

    static OptionalLong commit(Ledger ledger, Sink<String> sink, long token, long offset, String... values)
            throws IOException {
        return ledger.commit(
                0,
                token,
                Map.of(PARTITION, new Position(offset, "mark")),
                cells(sink, DAY_ONE, List.of(values), () -> {}));
    }

    /** Records as a summer hands them over. {@code atEnd} runs after the last is taken, in the middle of the commit. */
    static <T> CellCursor cells(Sink<T> sink, long time, List<T> records, Runnable atEnd) {
        Iterator<T> left = records.iterator();
        return new CellCursor() {
            @Override
            public boolean advance() {
                if (!left.hasNext()) {
                    atEnd.run();
                    return false;
                }
                var out = new ByteWriter();
                sink.encode(left.next(), time, out);
                setTag(time);
                setValue(out.array(), 0, out.size());
                return true;
            }
        };
    }

    @Test
    void progressOutlastsTheLedgerAndBelongsToTheName() throws Exception {
        long token;
        try (Ledger ledger = open(sink)) {
            assertThat(ledger.checkpoint(0)).isEqualTo(new Ledger.Checkpoint(0, Map.of()));
            token = commit(ledger, sink, commit(ledger, sink, 0, 1, "a").orElseThrow(), 3, "b", "c")
                    .orElseThrow();
        }
        try (Ledger again = open(sink);
                Ledger other = open(KafkaSink.ofValues(topic.topic, "other", StringSerializer::new))) {
            assertThat(again.checkpoint(0))
                    .isEqualTo(new Ledger.Checkpoint(token, Map.of(PARTITION, new Position(3, "mark"))));
            assertThat(other.token(0)).isZero();
        }
        assertThat(topic.committed(0)).extracting(ConsumerRecord::value).containsExactly("a", "b", "c");
        assertThat(topic.committed(0)).extracting(ConsumerRecord::timestamp).containsOnly(DAY_ONE);
    }

    @Test
    void aSupersededWriterChangesNothingUntilItReadsAgain() throws Exception {
        try (Ledger zombie = open(sink);
                Ledger live = open(sink)) {
            long first = commit(zombie, sink, 0, 1, "a").orElseThrow();
            long second = commit(live, sink, first, 2, "b").orElseThrow();
            assertThat(commit(zombie, sink, first, 2, "b")).isEmpty();
            commit(live, sink, second, 3, "c").orElseThrow();
            commit(zombie, sink, zombie.token(0), 4, "d").orElseThrow();
        }
        assertThat(values()).containsExactly("a", "b", "c", "d");
    }

    @Test
    void aWriterThatIsOvertakenInsideItsCommitIsFenced() throws Exception {
        try (Ledger zombie = open(sink);
                Ledger live = open(sink)) {
            CellCursor stalling = cells(sink, DAY_ONE, List.of("zombie"), () -> {
                try {
                    TestTopic.await(() -> topic.end(0, IsolationLevel.READ_UNCOMMITTED) > 0);
                    commit(live, sink, 0, 1, "live").orElseThrow();
                } catch (Exception e) {
                    throw new AssertionError(e);
                }
            });
            assertThatThrownBy(() -> zombie.commit(0, 0, Map.of(PARTITION, new Position(9, "")), stalling))
                    .isInstanceOf(IOException.class);
            assertThat(zombie.checkpoint(0)).isEqualTo(live.checkpoint(0));
            assertThat(live.checkpoint(0).applied().get(PARTITION).offset()).isEqualTo(1);
        }
        assertThat(values()).containsExactly("live");
    }

    @Test
    void aTransactionThatADeadWriterLeftOpenIsAborted() throws Exception {
        String progress = topic.name + ".job.progress";
        try (Ledger ledger = open(sink);
                var dead = TestTopic.transactional(progress + ".0")) {
            dead.beginTransaction();
            dead.send(topic.record(0, DAY_ONE, null, "lost")).get();
            dead.send(new ProducerRecord<>(progress, "shard 0", "never committed"))
                    .get();

            assertThat(ledger.token(0)).isZero();
            commit(ledger, sink, 0, 1, "kept").orElseThrow();
        }
        assertThat(values()).containsExactly("kept");
    }

    @Test
    void aCommitWithNoAnswerIsDecidedByTheNextRead() throws Exception {
        var impatient = KafkaSink.ofValues(topic.topic.with("max.block.ms", "2000"), "job", StringSerializer::new);
        try (Ledger warm = open(sink)) {
            commit(warm, sink, 0, 1, "a").orElseThrow();
        }
        try (Ledger ledger = open(impatient)) {
            long token = commit(ledger, sink, ledger.token(0), 2, "b").orElseThrow();
            CellCursor cells = cells(sink, DAY_ONE, List.of("c"), () -> signalBroker("STOP"));
            try {
                assertThatThrownBy(() -> ledger.commit(0, token, Map.of(PARTITION, new Position(3, "mark")), cells))
                        .isInstanceOf(IOException.class);
            } finally {
                signalBroker("CONT");
            }
            Ledger.Checkpoint decided = ledger.checkpoint(0);
            if (decided.token() == token) {
                commit(ledger, sink, token, 3, "c").orElseThrow();
            }
        }
        assertThat(values()).containsExactly("a", "b", "c");
    }

    @Test
    void anEventWithNoTimeIsDatedWhenItIsWritten() throws Exception {
        try (Ledger ledger = open(sink)) {
            ledger.commit(0, 0, Map.of(), cells(sink, 0, List.of("timeless"), () -> {}))
                    .orElseThrow();
        }
        assertThat(topic.committed(0).get(0).timestamp()).isGreaterThan(DAY_ONE);
    }

    @Test
    void anEventFromTheFutureGetsTheTimeOfWriting() throws Exception {
        long tomorrow = System.currentTimeMillis() + 24 * TestTopic.HOUR;
        try (Ledger ledger = open(sink)) {
            assertThat(ledger.commit(0, 0, Map.of(), cells(sink, tomorrow, List.of("early"), () -> {})))
                    .isPresent();
        }
        assertThat(topic.committed(0)).singleElement().matches(record -> record.timestamp() < tomorrow);
    }

    @Test
    void refusesWhatKafkaCouldNotTake() {
        assertThatThrownBy(() -> sink.encode("x".repeat(1 << 20), 0, new ByteWriter()))
                .hasMessageContaining("max.request.size");
        assertThatThrownBy(() -> sink.encode("x", -1, new ByteWriter())).hasMessageContaining("before 1970");
        assertThatThrownBy(() -> KafkaSink.ofValues(topic.topic, "a.b", StringSerializer::new))
                .hasMessageContaining("'a.b'");
        assertThatThrownBy(() -> open(KafkaSink.ofValues(topic.topic.sibling("typo"), "job", StringSerializer::new)))
                .hasMessageContaining("does not exist");
    }

    @Test
    void refusesAProgressTopicThatForgets() throws Exception {
        BROKER.createTopic(topic.name + ".job.progress", 1, Map.of());
        assertThatThrownBy(() -> open(sink)).hasMessageContaining("cleanup.policy=delete");
    }

    private List<String> values() throws Exception {
        return topic.committed(0).stream().map(ConsumerRecord::value).toList();
    }

    private static Ledger open(Sink<String> sink) throws IOException {
        return sink.onlineTarget().orElseThrow().open();
    }

    private static void signalBroker(String signal) {
        try {
            assertThat(new ProcessBuilder("sh", "-c", "kill -" + signal + " " + BROKER.pid())
                            .start()
                            .waitFor())
                    .isZero();
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
