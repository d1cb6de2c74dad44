package dev.tallybird.kafka;

import static dev.tallybird.kafka.TestTopic.DAY_ONE;
import static dev.tallybird.kafka.TestTopic.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.TallybirdException;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Position;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The online reader stops when a topic no longer holds what a job needs. */
class LossTest {
    private final Map<String, Position> positions = new HashMap<>();

    @Test
    void startsAtTheOldestRecordAndNamesALaterLoss() throws Exception {
        var topic = new TestTopic(1);
        topic.send(0, "0", "1", "2");
        topic.deleteBefore(0, 2);
        assertThat(Follower.drain(topic.source(), positions)).containsExactly("2");

        topic.send(0, "3", "4", "5", "6");
        topic.deleteBefore(0, 3);
        assertThat(Follower.drain(topic.source(), new HashMap<>(positions))).containsExactly("3", "4", "5", "6");
        topic.deleteBefore(0, 6);
        assertStops(topic, topic.name + "-0 has lost offsets 3 to 5");
    }

    @Test
    void aShardThatCommittedNothingStartsWhereTheOthersDid() throws Exception {
        var topic = new TestTopic(1);
        String partition = topic.name + "-0";
        topic.send(0, "0", "1", "2", "3");
        topic.deleteBefore(0, 1);
        Follower.drain(topic.source(), positions);
        topic.deleteBefore(0, 3);

        try (var behind = new Follower<>(topic.source(), new HashMap<>())) {
            behind.reader.partitions(Map.of(partition, positions.get(partition)));
            assertThat(behind.next(partition, Follower.UNLIMITED)
                            .orElseThrow()
                            .to()
                            .offset())
                    .isEqualTo(1);
            assertThatThrownBy(() -> behind.next(partition, Follower.UNLIMITED))
                    .hasMessageContaining("lost offsets 1 to 2");
        }
    }

    @Test
    void aLossInAPartitionThatWasNeverUsedIsNotAStart() throws Exception {
        var topic = new TestTopic(2);
        assertThat(Follower.drain(topic.source(), positions)).isEmpty();
        topic.send(1, "0", "1");
        topic.deleteBefore(1, 2);
        assertStops(topic, topic.name + "-1 has lost offsets 0 to 1");
    }

    @Test
    void aTopicThatWasMadeAgainIsNoticedEvenIfItIsLonger() throws Exception {
        var topic = new TestTopic(1);
        topic.send(0, "old");
        Follower.drain(topic.source(), positions);
        topic.recreate(1);
        topic.send(0, "new", "newer");
        assertStops(topic, "deleted and made again");
    }

    @Test
    void aTruncationIsNoticedEvenAfterTheLogHasGrownAgain() throws Exception {
        var topic = new TestTopic(1);
        Path segment = TestTopic.BROKER.dataDirectory().resolve(topic.name + "-0/00000000000000000000.log");
        topic.send(0, "0");
        long kept = Files.size(segment);
        topic.send(0, "1", "2");
        Follower.drain(topic.source(), positions);

        // As when the power fails before the broker has flushed.
        TestTopic.BROKER.kill();
        try (var file = FileChannel.open(segment, StandardOpenOption.WRITE)) {
            file.truncate(kept);
        } finally {
            TestTopic.BROKER.restart();
        }
        assertStops(topic, topic.name + "-0 was truncated: offsets 1 to 2");
        topic.send(0, "other 1", "other 2", "3");
        assertStops(topic, topic.name + "-0 was truncated: offsets 1 to 2");
    }

    @Test
    void aReplayThatCompactionHasChangedStops() throws Exception {
        var topic = new TestTopic(
                1, Map.of("cleanup.policy", "compact", "segment.ms", "1000", "min.cleanable.dirty.ratio", "0"));
        String partition = topic.name + "-0";
        topic.send(List.of(topic.record(0, DAY_ONE, "k", "first"), topic.record(0, DAY_ONE, "k", "second")));
        assertThat(Follower.drain(topic.source(), positions)).containsExactly("first", "second");
        Position ahead = positions.get(partition);
        // Its timestamp closes the segment, which the cleaner may then take.
        topic.send(List.of(topic.record(0, DAY_ONE + 2000, "other", "third")));
        await(() -> topic.committed(0).size() == 2);

        assertThat(Follower.drain(topic.source(), new HashMap<>())).containsExactly("second", "third");
        try (var behind = new Follower<>(topic.source(), new HashMap<>())) {
            behind.reader.partitions(positions);
            assertThatThrownBy(
                            () -> behind.next(partition, new LogReader.Limit(ahead.offset(), 999, false, ahead.mark())))
                    .isInstanceOf(TallybirdException.class)
                    .hasMessageContaining("counted 2 records before offset 2, but the others can now get 1");
        }
    }

    @Test
    void refusesAMarkOfAnotherVersion() throws Exception {
        var topic = new TestTopic(1);
        positions.put(topic.name + "-0", new Position(1, "k2:x"));
        assertStops(topic, "format version 'k2'");
    }

    @Test
    void namesATopicThatDoesNotExist() {
        String brokers = TestTopic.BROKER.bootstrapServers();
        assertThatThrownBy(
                        () -> Follower.drain(KafkaSource.of(KafkaTopic.at(brokers, "typo"), TestTopic.TEXT), positions))
                .isInstanceOf(TallybirdException.class)
                .hasMessage("topic typo at " + brokers + " does not exist");
    }

    private void assertStops(TestTopic topic, String message) {
        assertThatThrownBy(() -> Follower.drain(topic.source(), positions))
                .isExactlyInstanceOf(TallybirdException.class)
                .hasMessageContaining(message);
    }
}
