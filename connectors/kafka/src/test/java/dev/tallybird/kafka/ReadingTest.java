package dev.tallybird.kafka;

import static dev.tallybird.kafka.TestTopic.BROKER;
import static dev.tallybird.kafka.TestTopic.DAY_ONE;
import static dev.tallybird.kafka.TestTopic.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.source.Chunk;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Position;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;

/** What the online reader gives, and where it stands afterwards. */
class ReadingTest {
    private final Map<String, Position> positions = new HashMap<>();

    @Test
    void passesGapsOverARestartAndAtTheHead() throws Exception {
        var topic = new TestTopic(1);
        String partition = topic.name + "-0";
        try (var aborter = TestTopic.transactional(topic.name)) {
            topic.send(0, "0", "1");
            assertThat(Follower.drain(topic.source(), positions)).containsExactly("0", "1");
            abortTwo(aborter, topic);
            topic.send(0, "5");
            abortTwo(aborter, topic);
            topic.send(0, "9");
            assertThat(topic.committed(0)).extracting(ConsumerRecord::offset).containsExactly(0L, 1L, 5L, 9L);

            assertThat(Follower.drain(topic.source(), positions)).containsExactly("5", "9");
            assertThat(positions.get(partition).offset()).isEqualTo(10);

            abortTwo(aborter, topic);
            assertThat(Follower.drain(topic.source(), positions)).isEmpty();
            assertThat(positions.get(partition).offset()).isEqualTo(13);
        }
    }

    @Test
    void stopsBeforeAnOpenTransactionWhateverTheSettingsSay() throws Exception {
        var topic = new TestTopic(1);
        var source = KafkaSource.of(topic.topic.with("isolation.level", "read_uncommitted"), TestTopic.TEXT);
        try (var writer = TestTopic.transactional(topic.name);
                var follower = new Follower<>(source, positions)) {
            topic.send(0, "before");
            writer.beginTransaction();
            writer.send(topic.record(0, DAY_ONE, null, "inside")).get();
            topic.send(0, "after");
            assertThat(follower.drain()).containsExactly("before");

            writer.commitTransaction();
            topic.awaitDecided(0);
            assertThat(follower.drain()).containsExactly("inside", "after");
        }
    }

    @Test
    void aBacklogHoldsUpNeitherAQuietNorAnAddedPartition() throws Exception {
        var topic = new TestTopic(3);
        String[] backlog =
                IntStream.range(0, 15_000).mapToObj(i -> i + "x".repeat(1000)).toArray(String[]::new);
        topic.send(0, backlog);
        try (var follower = new Follower<>(topic.source(), positions)) {
            follower.list();
            Chunk first = follower.next(topic.name + "-0", new LogReader.Limit(Long.MAX_VALUE, 1, false))
                    .orElseThrow();
            assertThat(first.atHead()).isFalse();
            assertThat(follower.eventsOf(first)).containsExactly(backlog[0]);

            BROKER.admin()
                    .createPartitions(Map.of(topic.name, NewPartitions.increaseTo(4)))
                    .all()
                    .get();
            for (int partition : List.of(1, 3, 1, 3)) {
                topic.send(partition, "live");
                follower.list();
                assertThat(follower.eventsOf(follower.next(topic.name + "-" + partition, Follower.UNLIMITED)
                                .orElseThrow()))
                        .containsExactly("live");
            }
            assertThat(follower.next(topic.name + "-2", Follower.UNLIMITED)).isEmpty();
            assertThat(follower.drain()).isEqualTo(List.of(backlog).subList(1, backlog.length));
        }
    }

    @Test
    void fetchesOnlyABoundedPartOfABacklog() throws Exception {
        var topic = new TestTopic(1);
        topic.send(0, IntStream.range(0, 20_000).mapToObj(i -> "x".repeat(100)).toArray(String[]::new));
        try (var fetcher = new Fetcher(topic.topic, 1000)) {
            PartitionBuffer buffer = fetcher.bufferAt(0, 0, Mark.NO_EPOCH);
            while (buffer.size() < fetcher.shareBytes) {
                fetcher.poll(Duration.ofMillis(10));
            }
            assertThat(fetcher.poll(Duration.ofMillis(200))).isFalse();
            assertThat(buffer.size()).isLessThan(3 * fetcher.shareBytes);
        }
    }

    @Test
    void anyCutsAndReplaysGiveTheCommittedRecords() throws Exception {
        var topic = new TestTopic(1);
        var random = new SplittableRandom(6);
        try (var writer = TestTopic.transactional(topic.name)) {
            for (int transaction = 0; transaction < 12; transaction++) {
                writer.beginTransaction();
                for (int left = random.nextInt(1, 9); left > 0; left--) {
                    writer.send(topic.record(0, DAY_ONE, null, transaction + "." + left))
                            .get();
                }
                if (random.nextBoolean()) {
                    writer.commitTransaction();
                } else {
                    writer.abortTransaction();
                }
            }
        }
        List<ConsumerRecord<String, String>> all = topic.committed(0);
        String partition = topic.name + "-0";
        var reached = new TreeMap<>(Map.of(0L, Position.START));
        try (var follower = new Follower<>(topic.source(), positions)) {
            follower.list();
            for (int step = 0; step < 150; step++) {
                Position from = positions.getOrDefault(partition, Position.START);
                long offset = from.offset() + random.nextInt(1, 12);
                String mark = reached.getOrDefault(offset, Position.START).mark();
                Optional<Chunk> chunk =
                        follower.next(partition, new LogReader.Limit(offset, random.nextInt(1, 99), false, mark));
                if (chunk.isPresent()) {
                    long to = chunk.get().to().offset();
                    reached.put(to, chunk.get().to());
                    assertThat(follower.eventsOf(chunk.get()))
                            .isEqualTo(all.stream()
                                    .filter(record -> record.offset() >= from.offset() && record.offset() < to)
                                    .map(ConsumerRecord::value)
                                    .toList());
                }
                if (chunk.isEmpty() || random.nextInt(20) == 0) {
                    positions.put(
                            partition,
                            reached.floorEntry(random.nextLong(reached.lastKey()))
                                    .getValue());
                }
            }
        }
        assertThat(reached.lastKey()).isEqualTo(topic.end(0, IsolationLevel.READ_COMMITTED));
    }

    @Test
    void wholeRecordsShowKeysHeadersTimestampsAndTombstones() throws Exception {
        var topic = new TestTopic(2);
        ProducerRecord<String, String> full = topic.record(1, DAY_ONE + 5, "key", "välue");
        full.headers().add("trace", new byte[] {7}).add("empty", null);
        topic.send(List.of(full, topic.record(1, DAY_ONE, "key", null), topic.record(1, DAY_ONE, null, "")));

        List<ConsumerRecord<String, String>> read = Follower.drain(
                KafkaSource.of(
                        topic.topic,
                        TopicFormat.records(StringDeserializer::new, StringDeserializer::new, record -> record)),
                positions);

        assertThat(read).extracting(ConsumerRecord::key).containsExactly("key", "key", null);
        assertThat(read).extracting(ConsumerRecord::value).containsExactly("välue", null, "");
        assertThat(read.get(0).headers().toArray()).isEqualTo(full.headers().toArray());
        assertThat(read.get(0).timestamp()).isEqualTo(DAY_ONE + 5);
        assertThat(read.get(0).timestampType()).isEqualTo(TimestampType.CREATE_TIME);
        assertThat(read.get(2).partition()).isEqualTo(1);
        assertThat(read.get(2).offset()).isEqualTo(2);
    }

    @Test
    void aStartTimeAppliesOnlyToTheFirstStart() throws Exception {
        var topic = new TestTopic(2);
        topic.sendAt(0, DAY_ONE, "old");
        topic.sendAt(0, DAY_ONE + 10, "new");
        topic.sendAt(1, DAY_ONE, "old too");
        assertThat(Follower.drain(topic.source().startingAt(Instant.ofEpochMilli(DAY_ONE + 10)), positions))
                .containsExactly("new");

        topic.sendAt(1, DAY_ONE, "late");
        assertThat(Follower.drain(topic.source().startingAt(Instant.now()), positions))
                .containsExactly("late");
    }

    @Test
    void aGroupShowsReleasedPositionsAndDecidesNothing() throws Exception {
        var topic = new TestTopic(1);
        topic.send(0, "a", "b");
        KafkaSource<String> source = topic.source().reportingTo(topic.name);
        try (var follower = new Follower<>(source, positions)) {
            follower.drain();
            for (var position : positions.entrySet()) {
                follower.reader.release(position.getKey(), position.getValue());
            }
            await(() -> {
                follower.list();
                return !groupOffsets(topic).isEmpty();
            });
        }
        assertThat(groupOffsets(topic)).isEqualTo(Map.of(topic.topic.partition(0), new OffsetAndMetadata(2)));
        assertThat(Follower.drain(source, new HashMap<>())).containsExactly("a", "b");
    }

    private static Map<TopicPartition, OffsetAndMetadata> groupOffsets(TestTopic topic) throws Exception {
        return BROKER.admin()
                .listConsumerGroupOffsets(topic.name)
                .partitionsToOffsetAndMetadata()
                .get();
    }

    private static void abortTwo(KafkaProducer<String, String> writer, TestTopic topic) throws Exception {
        writer.beginTransaction();
        writer.send(topic.record(0, DAY_ONE, null, "aborted")).get();
        writer.send(topic.record(0, DAY_ONE, null, "aborted")).get();
        writer.abortTransaction();
        topic.awaitDecided(0);
    }
}
