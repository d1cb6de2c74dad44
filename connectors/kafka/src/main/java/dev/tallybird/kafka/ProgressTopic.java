package dev.tallybird.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tallybird.TallybirdException;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.target.Ledger;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.TopicExistsException;

/** The compacted topic whose last committed record is a sink's checkpoint. Owned by one thread. */
final class ProgressTopic implements Closeable {
    private static final int VERSION = 1;
    private static final byte[] KEY = "shard 0".getBytes(UTF_8);
    private static final Duration POLL_WAIT = Duration.ofMillis(50);
    private static final Duration BRIEF_WAIT = Duration.ofSeconds(1);
    private static final Duration LONG_WAIT = Duration.ofSeconds(15);
    /** The newest segment is never compacted, and each task reads it when it starts. */
    private static final String SEGMENT_BYTES = "4194304";

    private final KafkaTopic topic;
    private final TopicPartition partition;
    private final Admin admin;
    private final KafkaConsumer<ByteBuffer, ByteBuffer> consumer;
    private Ledger.Checkpoint latest = Ledger.Checkpoint.NONE;
    private long position;
    /** The end of a transaction that was waited for in vain. */
    private long abandonedAt;

    /** Makes the topic if need be, once it has seen that the {@code output} exists. */
    ProgressTopic(KafkaTopic output, KafkaTopic topic) throws IOException {
        this.topic = topic;
        this.partition = topic.partition(0);
        this.admin = Clients.admin(topic);
        try {
            TopicState.of(output, admin);
            if (!create()) {
                requireCompacted();
            }
            this.consumer = Clients.consumer(topic, 1 << 20);
        } catch (IOException | RuntimeException e) {
            Clients.close(() -> admin.close(Duration.ZERO));
            throw e;
        }
        consumer.assign(List.of(partition));
        consumer.seekToBeginning(List.of(partition));
    }

    String transactionalId() {
        return topic.name() + ".0";
    }

    ProducerRecord<byte[], byte[]> recordOf(Ledger.Checkpoint checkpoint) {
        var out = new ByteWriter();
        out.writeByte(VERSION);
        checkpoint.write(out);
        return new ProducerRecord<>(topic.name(), partition.partition(), KEY, out.toByteArray());
    }

    /**
     * The newest checkpoint. A commit shows a moment after it returns, so this waits for a transaction under way, but only briefly:
     * one whose writer has died stays open until the next writer takes over, and that one needs the checkpoint first.
     */
    Ledger.Checkpoint read() throws IOException {
        long end = end(IsolationLevel.READ_UNCOMMITTED);
        if (position < end && (end == abandonedAt || !readTo(end, BRIEF_WAIT))) {
            abandonedAt = end;
            requireReadTo(end(IsolationLevel.READ_COMMITTED));
        }
        return latest;
    }

    /** The checkpoint once every transaction begun so far is decided. */
    Ledger.Checkpoint readDecided() throws IOException {
        requireReadTo(end(IsolationLevel.READ_UNCOMMITTED));
        return latest;
    }

    @Override
    public void close() {
        Clients.close(() -> consumer.close(CloseOptions.timeout(Duration.ZERO)));
        Clients.close(() -> admin.close(Duration.ZERO));
    }

    private void requireReadTo(long end) throws IOException {
        if (!readTo(end, LONG_WAIT)) {
            throw new IOException(topic + ": timed out while reading the sink's progress");
        }
    }

    private boolean readTo(long end, Duration patience) throws IOException {
        long began = System.nanoTime();
        try {
            while (position < end && System.nanoTime() - began < patience.toNanos()) {
                ConsumerRecords<ByteBuffer, ByteBuffer> polled = consumer.poll(POLL_WAIT);
                List<ConsumerRecord<ByteBuffer, ByteBuffer>> records = polled.records(partition);
                if (!records.isEmpty()) {
                    latest = parse(records.get(records.size() - 1));
                }
                polled.nextOffsets().values().forEach(next -> position = next.offset());
            }
        } catch (KafkaException e) {
            throw Failures.retriedOrThrown(topic, e);
        }
        return position >= end;
    }

    private Ledger.Checkpoint parse(ConsumerRecord<ByteBuffer, ByteBuffer> record) {
        ByteBuffer value = record.value();
        if (value == null || !value.hasRemaining() || value.get() != VERSION) {
            throw new TallybirdException(
                    partition + "@" + record.offset() + " is not a sink's progress in format version " + VERSION);
        }
        return Ledger.Checkpoint.read(
                new ByteReader().reset(value.array(), value.arrayOffset() + value.position(), value.remaining()));
    }

    private long end(IsolationLevel isolation) throws IOException {
        return Failures.await(
                        topic,
                        admin.listOffsets(Map.of(partition, OffsetSpec.latest()), new ListOffsetsOptions(isolation))
                                .partitionResult(partition))
                .offset();
    }

    /** Returns whether the topic is new. It looks first, since a user may be allowed to use topics but not to make them. */
    private boolean create() throws IOException {
        if (Failures.await(topic, admin.listTopics().names()).contains(topic.name())) {
            return false;
        }
        NewTopic wanted = new NewTopic(topic.name(), Optional.of(1), Optional.empty())
                .configs(Map.of("cleanup.policy", "compact", "segment.bytes", SEGMENT_BYTES));
        try {
            Failures.await(topic, admin.createTopics(List.of(wanted)).all());
        } catch (TallybirdException e) {
            // Another task was quicker.
            if (!(e.getCause() instanceof TopicExistsException)) {
                throw e;
            }
        }
        // Brokers hear of a new topic a moment after the controller, and until then they deny that it exists.
        long began = System.nanoTime();
        while (true) {
            try {
                end(IsolationLevel.READ_UNCOMMITTED);
                return true;
            } catch (IOException e) {
                if (e instanceof InterruptedIOException || System.nanoTime() - began > LONG_WAIT.toNanos()) {
                    throw e;
                }
                LockSupport.parkNanos(POLL_WAIT.toNanos());
            }
        }
    }

    private void requireCompacted() throws IOException {
        var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic.name());
        String policy = requireNonNull(Failures.await(
                                topic, admin.describeConfigs(List.of(resource)).all())
                        .get(resource))
                .get("cleanup.policy")
                .value();
        if (!"compact".equals(policy)) {
            throw new TallybirdException(topic + " has cleanup.policy=" + policy
                    + ", so the sink could lose its progress and write everything again. Set it to compact");
        }
    }
}
