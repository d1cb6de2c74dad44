package dev.tallybird.kafka;

import dev.tallybird.Pair;
import dev.tallybird.TallybirdException;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.function.Fn;
import dev.tallybird.sink.Sink;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.OnlineTarget;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Optional;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/**
 * Writes to a topic from the online layer, exactly once for consumers that read committed records. Each record's timestamp is its
 * event's time, or the time of writing if the event has none.
 *
 * <p>The sink's progress is kept in the topic {@code TOPIC.NAME.progress}. A job that is started again under the same name goes
 * on from there, so give each job a name of its own.
 */
public final class KafkaSink<T> implements Sink<T> {
    private static final String DEFAULT_MAX_REQUEST_BYTES = "1048576";
    /** More than the client adds to a record when it checks the size. */
    private static final int OVERHEAD_BYTES = 128;

    private final Target target;
    private final Fn<KafkaTopic, Encoder<T>> newEncoder;
    private final Pool<Encoder<T>> encoders = new Pool<>();
    private final long maxRecordBytes;

    private KafkaSink(KafkaTopic topic, String name, Fn<KafkaTopic, Encoder<T>> newEncoder) {
        if (!name.matches("[a-zA-Z0-9_-]+")) {
            throw new TallybirdException(
                    "'" + name + "' is not a Kafka sink's name, which is letters, digits, '_' and '-'");
        }
        this.target = new Target(topic, topic.sibling(topic.name() + "." + name + ".progress"));
        this.newEncoder = newEncoder;
        this.maxRecordBytes = Long.parseLong(topic.settings()
                        .getOrDefault("max.request.size", DEFAULT_MAX_REQUEST_BYTES)
                        .strip())
                - OVERHEAD_BYTES;
    }

    /** Writes each record as a value with no key. */
    public static <V> KafkaSink<V> ofValues(KafkaTopic topic, String name, Factory<? extends Serializer<V>> values) {
        return new KafkaSink<>(topic, name, configuration -> {
            Serializer<V> value = configured(values, configuration, false);
            return (record, headers, out) -> {
                RecordLayout.writeField(null, out);
                RecordLayout.writeField(value.serialize(configuration.name(), headers, record), out);
            };
        });
    }

    /** Writes each pair as a key, which picks the partition, and a value. */
    public static <K, V> KafkaSink<Pair<K, V>> ofPairs(
            KafkaTopic topic,
            String name,
            Factory<? extends Serializer<K>> keys,
            Factory<? extends Serializer<V>> values) {
        return new KafkaSink<>(topic, name, configuration -> {
            Serializer<K> key = configured(keys, configuration, true);
            Serializer<V> value = configured(values, configuration, false);
            return (pair, headers, out) -> {
                RecordLayout.writeField(key.serialize(configuration.name(), headers, pair.key()), out);
                RecordLayout.writeField(value.serialize(configuration.name(), headers, pair.value()), out);
            };
        });
    }

    @Override
    public String describe() {
        return "Kafka topic " + target.topic().name();
    }

    @Override
    public void encode(T record, long time, ByteWriter out) {
        if (time < 0) {
            throw new TallybirdException("Kafka takes no time before 1970, such as " + Instant.ofEpochMilli(time));
        }
        int start = out.size();
        var headers = new RecordHeaders();
        Encoder<T> encoder = encoders.take(() -> newEncoder.apply(target.topic()));
        try {
            encoder.write(record, headers, out);
        } catch (RetriableException e) {
            throw new UncheckedIOException(Failures.retriedOrThrown(target.topic(), e));
        } finally {
            encoders.giveBack(encoder);
        }
        RecordLayout.writeHeaders(headers, out);
        if (out.size() - start > maxRecordBytes) {
            throw new TallybirdException("a record of " + (out.size() - start) + " bytes is too large for " + describe()
                    + "; raise the setting max.request.size, and the topic's max.message.bytes");
        }
    }

    @Override
    public Optional<OnlineTarget> onlineTarget() {
        return Optional.of(target);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof KafkaSink<?> sink && identity().equals(sink.identity());
    }

    @Override
    public int hashCode() {
        return identity().hashCode();
    }

    @Override
    public String toString() {
        return describe();
    }

    private String identity() {
        return target.progress().toString();
    }

    private static <V> Serializer<V> configured(
            Factory<? extends Serializer<V>> factory, KafkaTopic topic, boolean isKey) {
        Serializer<V> serializer = factory.create();
        serializer.configure(topic.settings(), isKey);
        return serializer;
    }

    /** Writes a record's key and value. Serializers may add headers. */
    private interface Encoder<T> {
        void write(T record, Headers headers, ByteWriter out);
    }

    private record Target(KafkaTopic topic, KafkaTopic progress) implements OnlineTarget {
        @Override
        public int shards() {
            return 1;
        }

        @Override
        public Ledger open() throws IOException {
            return new SinkLedger(topic, new ProgressTopic(topic, progress));
        }
    }
}
