package dev.tallybird.kafka;

import static dev.tallybird.kafka.TestTopic.BROKER;
import static dev.tallybird.kafka.TestTopic.DAY_ONE;
import static dev.tallybird.kafka.TestTopic.HOUR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.Pair;
import dev.tallybird.batch.BatchResult;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Tail;
import dev.tallybird.source.Source;
import dev.tallybird.store.HybridStore;
import dev.tallybird.store.Store;
import dev.tallybird.storm.RunningJob;
import dev.tallybird.storm.StormPlatform;
import dev.tallybird.time.DateRange;
import dev.tallybird.versioned.VersionedStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole jobs on the real platforms. */
class StormTest {
    @TempDir
    Path directory;

    @Test
    void aStoreAndASinkStayExactOverAKilledBrokerAndARestart() throws Exception {
        var input = new TestTopic(3);
        var output = new TestTopic(1);
        HybridStore<String, Long> counts = Counting.storeIn(directory);
        Tail job = Producer.source(input.source())
                .mapToPair(value -> Pair.of(value, value))
                .write(KafkaSink.ofPairs(output.topic, "copy", StringSerializer::new, StringSerializer::new))
                .sumByKey(counts, (pair, out) -> out.emit(pair.key(), 1L));
        var all = new ArrayList<ProducerRecord<String, String>>();

        try (RunningJob running = StormPlatform.local().plan(job).start();
                var bystander = new Follower<>(input.source(), new HashMap<>())) {
            bystander.list();
            send(input, Counting.records(input, 1_000, 0, 1), all);
            running.drain();
            assertThat(Counting.totals(counts)).isEqualTo(Counting.plainCount(all));

            send(input, Counting.records(input, 30_000, 1, 2), all);
            BROKER.kill();
            try {
                assertThatThrownBy(bystander::list).isInstanceOf(IOException.class);
            } finally {
                BROKER.restart();
            }
            send(input, Counting.records(input, 1_000, 2, 3), all);
            running.drain();
            assertThat(Counting.totals(counts)).isEqualTo(Counting.plainCount(all));
            send(input, Counting.records(input, 5_000, 3, 4), all);
        }
        try (RunningJob running = StormPlatform.local().plan(job).start()) {
            running.drain();
        }

        assertThat(Counting.totals(counts)).isEqualTo(Counting.plainCount(all));
        assertThat(output.committed(0).stream()
                        .map(record -> record.timestamp() + record.key() + record.value())
                        .sorted()
                        .toList())
                .isEqualTo(all.stream()
                        .map(record -> record.timestamp() + record.value() + record.value())
                        .sorted()
                        .toList());
    }

    @Test
    void oneTopicFeedsBothLayersThroughItsArchive() throws Exception {
        var topic = new TestTopic(2);
        Path archive = directory.resolve("archive");
        HybridStore<String, Long> counts = Counting.storeIn(directory);
        Store<String, Long> offline = Store.offline(Counting.SCHEMA, VersionedStore.at(directory.resolve("offline")));
        var all = new ArrayList<ProducerRecord<String, String>>();

        try (RunningJob archiver = StormPlatform.local()
                .plan(KafkaArchive.at(archive, topic.topic).job())
                .start()) {
            send(topic, Counting.records(topic, 9_000, 0, 3), all);
            archiver.drain();
            // The first hour is now only in the archive.
            for (int partition = 0; partition < 2; partition++) {
                topic.deleteBefore(
                        partition,
                        topic.committed(partition).stream()
                                .filter(record -> record.timestamp() < DAY_ONE + HOUR)
                                .count());
            }
            Source<String> source = topic.source().archivedIn(archive);
            assertThat(Counting.runBatch(source, counts, DateRange.ALL)
                            .covered()
                            .end())
                    .isEqualTo(DAY_ONE + 2 * HOUR);

            try (RunningJob online =
                    StormPlatform.local().plan(Counting.job(source, counts)).start()) {
                send(topic, Counting.records(topic, 4_000, 2, 6), all);
                online.drain();
                assertThat(Counting.totals(counts)).isEqualTo(Counting.plainCount(all));
            }
            send(topic, List.of(topic.record(0, DAY_ONE, null, "late")), all);
            archiver.drain();
            assertThat(Counting.runBatch(source, counts, DateRange.ALL).outcome())
                    .isEqualTo(BatchResult.Outcome.PUBLISHED);
        }

        assertThat(Counting.totals(counts)).isEqualTo(Counting.plainCount(all));
        assertThat(Counting.totals(offline))
                .isEqualTo(Counting.plainCount(all.stream()
                        .filter(record -> record.timestamp() < DAY_ONE + 5 * HOUR)
                        .toList()));
        assertThat(archive.resolve("2024-01-01/05.records")).isNotEmptyFile();
    }

    private static void send(
            TestTopic topic, List<ProducerRecord<String, String>> records, List<ProducerRecord<String, String>> all)
            throws Exception {
        topic.send(records);
        all.addAll(records);
    }
}
