package dev.tallybird.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tallybird.TallybirdException;
import dev.tallybird.function.EventTime;
import dev.tallybird.function.Fn;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/**
 * How a topic's records become events. An event's time is its record's timestamp, unless {@link #timedBy} says otherwise.
 *
 * <p>Each deserializer is configured with the topic's settings, serves one thread at a time, and is kept for the life of its task.
 */
public final class TopicFormat<T> implements Serializable {
    private final Fn<KafkaTopic, Function<RecordCursor, T>> parsers;
    private final boolean seesTombstones;
    private final @Nullable EventTime<? super T> time;

    private TopicFormat(
            Fn<KafkaTopic, Function<RecordCursor, T>> parsers,
            boolean seesTombstones,
            @Nullable EventTime<? super T> time) {
        this.parsers = parsers;
        this.seesTombstones = seesTombstones;
        this.time = time;
    }

    /** Each record's value. A tombstone has none, so it only adds to the counter {@code tombstones in TOPIC}. */
    public static <V> TopicFormat<V> values(Factory<? extends Deserializer<V>> values) {
        return new TopicFormat<>(
                topic -> {
                    Deserializer<V> value = configured(values, topic, false);
                    return record -> value.deserialize(topic.name(), record.headers(), record.value());
                },
                false,
                null);
    }

    /** What {@code parser} makes of each value's text. A value that is not UTF-8 is a bad record, since mending it could make keys equal. */
    public static <T> TopicFormat<T> text(Fn<String, T> parser) {
        return TopicFormat.<T>values(() -> (topic, bytes) -> {
            try {
                return parser.apply(
                        UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
            } catch (CharacterCodingException e) {
                throw new TallybirdException("the record is not valid UTF-8", e);
            }
        });
    }

    /** What {@code toEvent} makes of each whole record. A missing key, and a tombstone's value, are null there. */
    public static <K, V, T> TopicFormat<T> records(
            Factory<? extends Deserializer<K>> keys,
            Factory<? extends Deserializer<V>> values,
            Fn<ConsumerRecord<K, V>, T> toEvent) {
        return new TopicFormat<>(
                topic -> {
                    Deserializer<K> key = configured(keys, topic, true);
                    Deserializer<V> value = configured(values, topic, false);
                    return record -> toEvent.apply(deserialize(topic.name(), record, key, value));
                },
                true,
                null);
    }

    /** Takes each event's time from the event. */
    public TopicFormat<T> timedBy(EventTime<? super T> eventTime) {
        return new TopicFormat<>(parsers, seesTombstones, eventTime);
    }

    Function<RecordCursor, T> newParser(KafkaTopic topic) {
        return parsers.apply(topic);
    }

    boolean seesTombstones() {
        return seesTombstones;
    }

    boolean usesTimestamps() {
        return time == null;
    }

    long timeOf(T event, long timestamp) {
        if (time != null) {
            return time.millisOf(event);
        }
        if (timestamp < 0) {
            throw new TallybirdException("the record has no timestamp; give the format a time with timedBy");
        }
        return timestamp;
    }

    private static <V> Deserializer<V> configured(
            Factory<? extends Deserializer<V>> factory, KafkaTopic topic, boolean isKey) {
        Deserializer<V> deserializer = factory.create();
        deserializer.configure(topic.settings(), isKey);
        return deserializer;
    }

    private static <K, V> ConsumerRecord<K, V> deserialize(
            String topic, RecordCursor record, Deserializer<K> key, Deserializer<V> value) {
        Headers headers = record.headers();
        return new ConsumerRecord<>(
                topic,
                record.partition,
                record.offset,
                record.timestamp,
                record.timestampType(),
                record.keyLength,
                record.valueLength,
                record.keyLength < 0 ? null : key.deserialize(topic, headers, record.key()),
                record.valueLength < 0 ? null : value.deserialize(topic, headers, record.value()),
                headers,
                Optional.empty());
    }
}
