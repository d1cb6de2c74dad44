package dev.tallybird.kafka;

import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Written;
import dev.tallybird.source.Source;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;

/**
 * A copy of a topic in a local directory, with a file for each hour of the records' timestamps. It outlasts the topic's retention,
 * so the batch layer can read history from it while the online layer follows the topic.
 *
 * <p>Records are kept as they came, with their keys, headers, timestamps and offsets, and are deserialized only when read.
 */
public final class KafkaArchive {
    private final String directory;
    private final KafkaTopic topic;
    private final KafkaSource<ConsumerRecord<ByteBuffer, ByteBuffer>> records;

    private KafkaArchive(
            String directory, KafkaTopic topic, KafkaSource<ConsumerRecord<ByteBuffer, ByteBuffer>> records) {
        this.directory = directory;
        this.topic = topic;
        this.records = records;
    }

    /** Describes an archive, without touching it. The directory records the topic's name, and refuses another. */
    public static KafkaArchive at(Path directory, KafkaTopic topic) {
        TopicFormat<ConsumerRecord<ByteBuffer, ByteBuffer>> raw =
                TopicFormat.records(ByteBufferDeserializer::new, ByteBufferDeserializer::new, record -> record);
        return new KafkaArchive(
                directory.toAbsolutePath().normalize().toString(),
                topic,
                KafkaSource.of(topic, raw.timedBy(record -> Math.max(0, record.timestamp()))));
    }

    /** Has the {@link #job} publish its positions, as {@link KafkaSource#reportingTo} does. */
    public KafkaArchive reportingTo(String consumerGroup) {
        return new KafkaArchive(directory, topic, records.reportingTo(consumerGroup));
    }

    /** The online job that copies each committed record into the archive exactly once. */
    public Written<?> job() {
        return Producer.source(records).write(new HourFiles(directory, topic.name()));
    }

    /** The archived events, for the batch and memory platforms. Reading them needs no broker. */
    public <T> Source<T> source(TopicFormat<T> format) {
        return new ArchivedEvents<>(directory, new Decoding<>(topic, format));
    }
}
