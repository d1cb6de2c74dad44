package dev.tallybird.kafka;

import static java.util.Objects.requireNonNull;

import dev.tallybird.TallybirdException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** Fills a bounded buffer for each partition that is asked for, from one consumer. Owned by one thread. */
final class Fetcher implements Closeable {
    private static final int TOTAL_BYTES = 32 << 20;
    private static final int MIN_SHARE_BYTES = 64 << 10;
    private static final int MAX_SHARE_BYTES = 4 << 20;

    /** A partition is paused while its buffer holds this much, so that a backlog in one leaves room for the others. */
    final int shareBytes;

    private final KafkaTopic topic;
    private final KafkaConsumer<ByteBuffer, ByteBuffer> consumer;
    private final Map<TopicPartition, PartitionBuffer> buffers = new HashMap<>();
    private final Set<TopicPartition> paused = new HashSet<>();

    Fetcher(KafkaTopic topic, int partitions) {
        this.topic = topic;
        this.shareBytes = Math.max(MIN_SHARE_BYTES, Math.min(MAX_SHARE_BYTES, TOTAL_BYTES / partitions));
        this.consumer = Clients.consumer(topic, shareBytes);
    }

    /** The partition's buffer, which is begun afresh unless it starts at {@code offset}. */
    PartitionBuffer bufferAt(int number, long offset, int leaderEpoch) {
        TopicPartition partition = topic.partition(number);
        PartitionBuffer buffer = buffers.get(partition);
        if (buffer == null || buffer.from() != offset) {
            buffer = new PartitionBuffer(offset, leaderEpoch);
            if (buffers.put(partition, buffer) == null) {
                consumer.assign(buffers.keySet());
            }
            consumer.seek(
                    partition,
                    new OffsetAndMetadata(
                            offset, Optional.of(leaderEpoch).filter(epoch -> epoch != Mark.NO_EPOCH), ""));
        }
        return buffer;
    }

    /**
     * Adds what has arrived to the buffers, and returns whether anything had.
     *
     * @throws TallybirdException if a partition does not hold the offset that comes next
     */
    boolean poll(Duration wait) throws IOException {
        try {
            List<TopicPartition> hungry = paused.stream()
                    .filter(partition -> requireNonNull(buffers.get(partition)).size() < shareBytes)
                    .toList();
            if (!hungry.isEmpty()) {
                consumer.resume(hungry);
                hungry.forEach(paused::remove);
            }
            ConsumerRecords<ByteBuffer, ByteBuffer> polled = consumer.poll(wait);
            polled.nextOffsets().forEach((partition, next) -> {
                PartitionBuffer buffer = requireNonNull(buffers.get(partition));
                buffer.add(polled.records(partition), next);
                if (buffer.size() >= shareBytes && paused.add(partition)) {
                    consumer.pause(List.of(partition));
                }
            });
            return !polled.nextOffsets().isEmpty();
        } catch (OffsetOutOfRangeException e) {
            throw explain(e);
        } catch (KafkaException e) {
            throw Failures.retriedOrThrown(topic, e);
        }
    }

    @Override
    public void close() {
        Clients.close(() -> consumer.close(CloseOptions.timeout(Duration.ZERO)));
    }

    private TallybirdException explain(OffsetOutOfRangeException failure) throws IOException {
        TopicPartition partition = failure.partitions().iterator().next();
        int number = partition.partition();
        long offset = requireNonNull(failure.offsetOutOfRangePartitions().get(partition));
        if (failure instanceof LogTruncationException cut
                && cut.divergentOffsets().containsKey(partition)) {
            return Failures.truncated(
                    topic,
                    number,
                    requireNonNull(cut.divergentOffsets().get(partition)).offset(),
                    offset);
        }
        try {
            long retained =
                    requireNonNull(consumer.beginningOffsets(List.of(partition)).get(partition));
            if (offset < retained) {
                return Failures.lost(topic, number, offset, retained);
            }
            long end = requireNonNull(consumer.endOffsets(List.of(partition)).get(partition));
            return Failures.truncated(topic, number, Math.min(end, offset - 1), offset);
        } catch (KafkaException e) {
            throw Failures.retriedOrThrown(topic, e);
        }
    }
}
