package dev.tallybird.kafka;

import dev.tallybird.source.Archive;
import dev.tallybird.source.Chunk;
import dev.tallybird.source.Events;
import dev.tallybird.source.Log;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Source;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A topic's committed records. The online layer follows every partition, and a batch run reads what is there and was not read
 * before. Either stops, naming the offsets, if the topic has lost records that it still needs.
 */
public final class KafkaSource<T> implements Source<T> {
    private final Decoding<T> decoding;
    private final @Nullable Instant start;
    private final @Nullable String group;

    private KafkaSource(Decoding<T> decoding, @Nullable Instant start, @Nullable String group) {
        this.decoding = decoding;
        this.start = start;
        this.group = group;
    }

    /** A source that first starts at the oldest records that the topic holds. */
    public static <T> KafkaSource<T> of(KafkaTopic topic, TopicFormat<T> format) {
        return new KafkaSource<>(new Decoding<>(topic, format), null, null);
    }

    /** Makes a job's first start skip to each partition's first record with a timestamp from {@code time} on. */
    public KafkaSource<T> startingAt(Instant time) {
        return new KafkaSource<>(decoding, time, group);
    }

    /** Publishes the online layer's positions as a consumer group's offsets, for lag tools. They are never read back. */
    public KafkaSource<T> reportingTo(String consumerGroup) {
        return new KafkaSource<>(decoding, start, consumerGroup);
    }

    /** This source for the online layer, and its {@link KafkaArchive} in {@code directory} for the batch layer. */
    public Source<T> archivedIn(Path directory) {
        return Source.hybrid(KafkaArchive.at(directory, decoding.topic).source(decoding.format), this);
    }

    /** Leaves out the brokers: one of several sources goes by its description, which must outlast a change of address. */
    @Override
    public String describe() {
        return "Kafka topic " + decoding.topic.name();
    }

    @Override
    public Optional<Archive<T>> archive() {
        return Optional.of(new TopicHistory<>(decoding, start));
    }

    @Override
    public Optional<Log<T>> log() {
        return Optional.of(new TopicLog<>(decoding, start, group));
    }

    @Override
    public String toString() {
        return describe();
    }

    private record TopicLog<T>(
            Decoding<T> decoding,
            @Nullable Instant start,
            @Nullable String group) implements Log<T> {
        @Override
        public LogReader openReader() {
            return new TopicReader(decoding.topic, start, group);
        }

        @Override
        public Events<T> decode(Chunk chunk) {
            return decoding.events(Blocks.of(chunk.payload()));
        }

        @Override
        public boolean hasSuccessivePartitions() {
            return false;
        }
    }
}
