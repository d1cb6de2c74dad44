package dev.tallybird.cluster;

import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.StringSerializer;

/** Writes seeded purchases to the topic, each exactly once. A user's purchases share a partition. One thread at a time may use it. */
final class Load {
    static final int PARTITIONS = 3;
    private static final int PATIENCE_MILLIS = 600_000;

    private final KafkaProducer<String, String> producer;
    private final Oracle oracle;
    private final SplittableRandom random;
    private final Queue<Future<RecordMetadata>> unconfirmed = new ArrayDeque<>();

    Load(String brokers, Oracle oracle, long seed) {
        this.producer = new KafkaProducer<>(
                Map.of(
                        "bootstrap.servers", brokers,
                        "enable.idempotence", true,
                        "delivery.timeout.ms", PATIENCE_MILLIS,
                        "max.block.ms", PATIENCE_MILLIS),
                new StringSerializer(),
                new StringSerializer());
        this.oracle = oracle;
        this.random = new SplittableRandom(seed);
    }

    static int partitionOf(int user) {
        return user % PARTITIONS;
    }

    /** Sends some purchases every 10 ms, until it is stopped. */
    Repeater steadily(int purchases) {
        return new Repeater("load", 10, () -> send(purchases));
    }

    void send(int purchases) throws ExecutionException, InterruptedException {
        for (int i = 0; i < purchases; i++) {
            int user = random.nextInt(Oracle.USERS);
            int amount = random.nextInt(1, 10);
            sendText(partitionOf(user), oracle.add(user, amount) + " " + user + " " + amount);
        }
        while (!unconfirmed.isEmpty() && unconfirmed.element().isDone()) {
            unconfirmed.remove().get();
        }
    }

    /** Sends a record that the oracle does not hear of. */
    void sendText(int partition, String text) {
        unconfirmed.add(producer.send(new ProducerRecord<>(PurchaseGraphs.PURCHASES, partition, null, text)));
    }

    /** Waits until the topic has all that was sent. */
    void flush() throws ExecutionException, InterruptedException {
        while (!unconfirmed.isEmpty()) {
            unconfirmed.remove().get();
        }
    }
}
