package dev.tallybird.kafka;

import dev.tallybird.servers.kafka.KafkaBroker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** A new topic on the broker that all tests share, written and read with Kafka's own clients. */
final class TestTopic {
    static final long HOUR = 3_600_000;
    /** 2024-01-01T00:00Z. */
    static final long DAY_ONE = 1_704_067_200_000L;

    static final TopicFormat<String> TEXT = TopicFormat.values(StringDeserializer::new);
    static final KafkaBroker BROKER = startBroker();
    private static final KafkaProducer<String, String> PRODUCER =
            producer(Map.of("enable.idempotence", false, "max.in.flight.requests.per.connection", 1));
    private static final AtomicInteger NUMBERS = new AtomicInteger();

    final String name = "topic" + NUMBERS.incrementAndGet();
    final KafkaTopic topic = KafkaTopic.at(BROKER.bootstrapServers(), name);

    TestTopic(int partitions) throws Exception {
        this(partitions, Map.of());
    }

    TestTopic(int partitions, Map<String, String> settings) throws Exception {
        BROKER.createTopic(name, partitions, settings);
    }

    static KafkaProducer<String, String> producer(Map<String, Object> settings) {
        var all = new HashMap<>(settings);
        all.put("bootstrap.servers", BROKER.bootstrapServers());
        all.put("retry.backoff.ms", 10);
        return new KafkaProducer<>(all, new StringSerializer(), new StringSerializer());
    }

    static KafkaProducer<String, String> transactional(String id) {
        KafkaProducer<String, String> producer = producer(Map.of("transactional.id", id));
        producer.initTransactions();
        return producer;
    }

    /** Waits for what the broker does in its own time. The test's timeout ends a wait in vain. */
    static void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(10);
        }
    }

    KafkaSource<String> source() {
        return KafkaSource.of(topic, TEXT);
    }

    ProducerRecord<String, String> record(int partition, long time, String key, String value) {
        return new ProducerRecord<>(name, partition, time, key, value);
    }

    void send(int partition, String... values) throws Exception {
        sendAt(partition, DAY_ONE, values);
    }

    void sendAt(int partition, long time, String... values) throws Exception {
        send(Arrays.stream(values)
                .map(value -> record(partition, time, null, value))
                .toList());
    }

    void send(List<ProducerRecord<String, String>> records) throws Exception {
        List<Future<RecordMetadata>> sent = records.stream().map(PRODUCER::send).toList();
        PRODUCER.flush();
        for (Future<RecordMetadata> answer : sent) {
            answer.get();
        }
    }

    /** Does what retention would. */
    void deleteBefore(int partition, long offset) throws Exception {
        BROKER.admin()
                .deleteRecords(Map.of(topic.partition(partition), RecordsToDelete.beforeOffset(offset)))
                .all()
                .get();
    }

    void recreate(int partitions) throws Exception {
        BROKER.admin().deleteTopics(List.of(name)).all().get();
        await(() -> !BROKER.admin().listTopics().names().get().contains(name));
        BROKER.createTopic(name, partitions, Map.of());
    }

    long end(int partition, IsolationLevel isolation) throws Exception {
        return BROKER.admin()
                .listOffsets(Map.of(topic.partition(partition), OffsetSpec.latest()), new ListOffsetsOptions(isolation))
                .partitionResult(topic.partition(partition))
                .get()
                .offset();
    }

    /** A transaction's markers are written after its commit returns. */
    void awaitDecided(int partition) throws Exception {
        await(() -> end(partition, IsolationLevel.READ_COMMITTED) == end(partition, IsolationLevel.READ_UNCOMMITTED));
    }

    List<ConsumerRecord<String, String>> committed(int partition) throws Exception {
        awaitDecided(partition);
        long end = end(partition, IsolationLevel.READ_COMMITTED);
        var records = new ArrayList<ConsumerRecord<String, String>>();
        try (var consumer = new KafkaConsumer<>(
                Map.<String, Object>of(
                        "bootstrap.servers",
                        BROKER.bootstrapServers(),
                        "isolation.level",
                        "read_committed",
                        "auto.offset.reset",
                        "earliest",
                        "fetch.max.wait.ms",
                        10),
                new StringDeserializer(),
                new StringDeserializer())) {
            consumer.assign(List.of(topic.partition(partition)));
            while (consumer.position(topic.partition(partition)) < end) {
                consumer.poll(Duration.ofMillis(20)).forEach(records::add);
            }
        }
        return records;
    }

    private static KafkaBroker startBroker() {
        try {
            KafkaBroker broker = KafkaBroker.start();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                try {
                    broker.close();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }));
            return broker;
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
