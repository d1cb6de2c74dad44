package dev.tallybird.kafka;

import static dev.tallybird.kafka.TestTopic.DAY_ONE;
import static dev.tallybird.kafka.TestTopic.HOUR;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.RecordException;
import dev.tallybird.Timed;
import dev.tallybird.Trapped;
import dev.tallybird.batch.BatchResult;
import dev.tallybird.memory.MemoryPlatform;
import dev.tallybird.memory.MemoryResult;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Tail;
import dev.tallybird.sink.Sink;
import dev.tallybird.store.Store;
import dev.tallybird.time.DateRange;
import dev.tallybird.versioned.VersionedStore;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Bounded reads, by the real batch and memory platforms. */
class BatchTest {
    private final TestTopic topic = new TestTopic(2);
    private final Store<String, Long> counts;

    BatchTest(@TempDir Path directory) throws Exception {
        this.counts = Store.offline(Counting.SCHEMA, VersionedStore.at(directory));
    }

    @Test
    void aGrowingTopicIsReadOnlyInItsTail() throws Exception {
        var all = new ArrayList<>(Counting.records(topic, 500, 0, 2));
        topic.send(all);
        assertThat(run().eventsAdded()).isEqualTo(500);
        assertThat(run().outcome()).isEqualTo(BatchResult.Outcome.UP_TO_DATE);
        for (int partition = 0; partition < 2; partition++) {
            topic.deleteBefore(partition, topic.end(partition, IsolationLevel.READ_COMMITTED));
        }

        List<ProducerRecord<String, String>> more = Counting.records(topic, 70, 1, 4);
        topic.send(more);
        all.addAll(more);
        BatchResult.OutputResult result = run();

        assertThat(result.outcome()).isEqualTo(BatchResult.Outcome.PUBLISHED);
        assertThat(result.eventsAdded()).isEqualTo(70);
        assertThat(Counting.totals(counts)).isEqualTo(Counting.plainCount(all));
    }

    @Test
    void waitingEventsDoNotNeedTheOldestRecordsToStay() throws Exception {
        topic.send(0, IntStream.range(0, 100).mapToObj(i -> "old").toArray(String[]::new));
        topic.sendAt(0, DAY_ONE + HOUR, "waits", "waits");
        Counting.runBatch(topic.source(), counts, new DateRange(Long.MIN_VALUE, DAY_ONE + HOUR));
        assertThat(Counting.totals(counts)).isEqualTo(Map.of("old", 100L));

        topic.deleteBefore(0, 90);
        run();
        assertThat(Counting.totals(counts)).isEqualTo(Map.of("old", 100L, "waits", 2L));
    }

    @Test
    void namesWhatRetentionTookBeforeItWasRead() throws Exception {
        topic.send(0, "gone", "a");
        topic.deleteBefore(0, 1);
        assertThatThrownBy(this::run)
                .hasMessageContainingAll("no longer holds its first records", "[1, 0]", "startingAt");
        Counting.runBatch(topic.source().startingAt(Instant.EPOCH), counts, DateRange.ALL);
        topic.send(1, "b", "c", "d");
        topic.deleteBefore(1, 2);

        assertThatThrownBy(this::run).hasMessageContaining(topic.name + "-1 has lost offsets 0 to 1");
        assertThat(Counting.totals(counts)).isEqualTo(Map.of("a", 1L));
    }

    @Test
    void namesWaitingEventsThatRetentionTook() throws Exception {
        topic.send(0, "a");
        topic.sendAt(1, DAY_ONE + HOUR, "waits");
        Counting.runBatch(topic.source(), counts, new DateRange(Long.MIN_VALUE, DAY_ONE + HOUR));
        topic.deleteBefore(1, 1);

        assertThatThrownBy(this::run).hasMessageContaining(topic.name + "-1 has lost offsets 0 to 0");
    }

    @Test
    void refusesATopicThatWasMadeAgain() throws Exception {
        topic.send(0, "a");
        run();
        topic.recreate(2);
        topic.send(0, "b", "c");

        assertThatThrownBy(this::run).hasMessageContaining("deleted and made again");
    }

    @Test
    void aStoreDoesNotGoOnFromAnArchive(@TempDir Path archive) throws Exception {
        topic.send(0, "a");
        run();
        new HourFiles(archive.toString(), topic.name).open().close();

        assertThatThrownBy(() -> Counting.runBatch(topic.source().archivedIn(archive), counts, DateRange.ALL))
                .hasMessageContaining("could count twice");
    }

    @Test
    void aBadRecordIsNamedOrTrappedAndATombstoneIsCounted() throws Exception {
        topic.send(1, "1", null, "two", "3");
        TopicFormat<Long> numbers = TopicFormat.<Long>values(
                        () -> (name, bytes) -> Long.valueOf(new String(bytes, UTF_8)))
                .timedBy(number -> number * HOUR);
        Sink<Timed<Long>> out = Sink.inMemory("out");
        Sink<Trapped> trap = Sink.inMemory("trap");
        Tail job =
                Producer.source(KafkaSource.of(topic.topic, numbers)).withTime().write(out);

        assertThatThrownBy(() -> MemoryPlatform.create().plan(job).run())
                .isInstanceOf(RecordException.class)
                .hasMessageStartingWith(topic.name + "-1@2: ");
        MemoryResult result = MemoryPlatform.create().plan(job.trap(trap)).run();
        assertThat(result.written(out)).containsExactly(new Timed<>(1L, HOUR), new Timed<>(3L, 3 * HOUR));
        assertThat(result.written(trap))
                .extracting(bad -> bad.place() + " " + bad.record())
                .containsExactly(topic.name + "-1@2 two");
        assertThat(result.counters()).isEqualTo(Map.of("tombstones in " + topic.name, 1L));
    }

    private BatchResult.OutputResult run() {
        return Counting.runBatch(topic.source(), counts, DateRange.ALL);
    }
}
