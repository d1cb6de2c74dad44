package dev.tallybird.kafka;

import dev.tallybird.TallybirdException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;

/** Makes Kafka's clients: our defaults, then the user's settings, then those that exactness rests on. */
final class Clients {
    private static final String JAAS = "sasl.jaas.config";
    private static final Set<String> IGNORED =
            Set.of("group.id", "group.instance.id", "group.protocol", "interceptor.classes", "transactional.id");

    private Clients() {}

    static Admin admin(KafkaTopic topic) {
        return create(
                topic, Map.of("request.timeout.ms", 10_000, "default.api.timeout.ms", 15_000), Map.of(), Admin::create);
    }

    /** A consumer of committed records that belongs to no group, and never moves by itself. */
    static KafkaConsumer<ByteBuffer, ByteBuffer> consumer(KafkaTopic topic, int partitionFetchBytes) {
        return create(
                topic,
                Map.of(
                        "max.partition.fetch.bytes", partitionFetchBytes,
                        "max.poll.records", 4096,
                        // A broker answers one fetch at a time, so a wait for idle partitions holds up the busy ones.
                        "fetch.max.wait.ms", 25,
                        "receive.buffer.bytes", -1),
                Map.of(
                        "isolation.level",
                        "read_committed",
                        "enable.auto.commit",
                        false,
                        "auto.offset.reset",
                        "none",
                        "allow.auto.create.topics",
                        false),
                settings -> new KafkaConsumer<>(settings, new ByteBufferDeserializer(), new ByteBufferDeserializer()));
    }

    static KafkaProducer<byte[], byte[]> producer(KafkaTopic topic, String transactionalId) {
        return create(
                topic,
                Map.of(
                        "batch.size", 1 << 17,
                        // Each transaction begins just after the last, which the broker may not have finished yet.
                        "retry.backoff.ms", 10,
                        "max.block.ms", 20_000,
                        "request.timeout.ms", 10_000,
                        "delivery.timeout.ms", 30_000),
                Map.of("transactional.id", transactionalId, "enable.idempotence", true, "acks", "all"),
                settings -> new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer()));
    }

    /** Closes clients even in an interrupted thread, where they would give up and leave their sockets open. */
    static void close(Runnable closing) {
        boolean interrupted = Thread.interrupted();
        try {
            closing.run();
        } catch (InterruptException e) {
            interrupted = true;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static <C> C create(
            KafkaTopic topic,
            Map<String, Object> defaults,
            Map<String, Object> fixed,
            Function<Map<String, Object>, C> constructor) {
        var settings = new HashMap<>(defaults);
        settings.put("enable.metrics.push", false);
        settings.putAll(topic.settings());
        settings.keySet().removeAll(IGNORED);
        settings.putAll(fixed);
        settings.put("bootstrap.servers", topic.brokers());
        try {
            return constructor.apply(settings);
        } catch (KafkaException e) {
            Throwable cause = Failures.rootOf(e);
            // Kafka's parser quotes the words that it stumbles on, and those may be the password.
            if (settings.containsKey(JAAS) && Failures.arisesIn(cause, "Jaas")) {
                throw new TallybirdException(
                        topic + ": " + JAAS + " is not of the form: MODULE required NAME=\"VALUE\" ...;");
            }
            throw new TallybirdException(topic + ": " + cause.getMessage(), e);
        }
    }
}
