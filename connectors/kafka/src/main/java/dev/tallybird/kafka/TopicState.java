package dev.tallybird.kafka;

import static java.util.Objects.requireNonNull;

import dev.tallybird.TallybirdException;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/**
 * A topic at one moment.
 *
 * @param id differs for a topic that was deleted and made again
 * @param ends each partition's last stable offset, before which every transaction is decided
 */
record TopicState(String id, List<Long> ends) {
    static TopicState of(KafkaTopic topic, Admin admin) throws IOException {
        return Failures.await(topic, ask(topic, admin));
    }

    static CompletableFuture<TopicState> ask(KafkaTopic topic, Admin admin) {
        return admin.describeTopics(List.of(topic.name()))
                .allTopicNames()
                .toCompletionStage()
                .exceptionally(failure -> {
                    throw Failures.rootOf(failure) instanceof UnknownTopicOrPartitionException
                            ? new TallybirdException(topic + " does not exist")
                            : new CompletionException(failure);
                })
                .thenApply(described -> requireNonNull(described.get(topic.name())))
                .thenCompose(described -> offsets(
                                topic, admin, described.partitions().size(), OffsetSpec.latest())
                        .thenApply(ends -> new TopicState(described.topicId().toString(), ends)))
                .toCompletableFuture();
    }

    /** The oldest offset that each partition still holds. */
    List<Long> retained(KafkaTopic topic, Admin admin) throws IOException {
        return Failures.await(topic, offsets(topic, admin, ends.size(), OffsetSpec.earliest()));
    }

    /** Where a job that starts now begins in each partition: at the first record from {@code time} on, or the oldest. */
    List<Long> starts(KafkaTopic topic, Admin admin, @Nullable Instant time) throws IOException {
        if (time == null) {
            return retained(topic, admin);
        }
        // Negative times are codes in Kafka's protocol.
        OffsetSpec spec = OffsetSpec.forTimestamp(Math.max(0, time.toEpochMilli()));
        List<Long> found = Failures.await(topic, offsets(topic, admin, ends.size(), spec));
        return IntStream.range(0, ends.size())
                .mapToObj(partition -> found.get(partition) < 0 ? ends.get(partition) : found.get(partition))
                .toList();
    }

    private static CompletableFuture<List<Long>> offsets(KafkaTopic topic, Admin admin, int count, OffsetSpec spec) {
        List<TopicPartition> partitions =
                IntStream.range(0, count).mapToObj(topic::partition).toList();
        return admin.listOffsets(
                        partitions.stream().collect(Collectors.toMap(partition -> partition, partition -> spec)),
                        new ListOffsetsOptions(IsolationLevel.READ_COMMITTED))
                .all()
                .toCompletionStage()
                .thenApply(found -> partitions.stream()
                        .map(partition -> requireNonNull(found.get(partition)).offset())
                        .toList())
                .toCompletableFuture();
    }
}
