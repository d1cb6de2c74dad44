package dev.tallybird.bench.harness;

import dev.tallybird.bench.workloads.Addresses;
import dev.tallybird.bench.workloads.Trial;
import dev.tallybird.redis.fixture.RedisServer;
import dev.tallybird.servers.kafka.KafkaBroker;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/** Real servers on loopback: one broker, which keeps each input as a topic, and an empty Redis for each trial. */
final class Servers implements Closeable {
    private final Set<String> topics = new HashSet<>();
    private @Nullable KafkaBroker broker;
    private @Nullable RedisServer redis;

    /** Readies the servers that a run needs, and returns the flags that tell its JVM where they are. */
    List<String> prepare(Run run, Trial trial) throws IOException, InterruptedException {
        stopRedis();
        List<String> flags = new ArrayList<>();
        if (run.suite().readsKafka()) {
            KafkaBroker running = broker();
            String topic = run.input().name();
            if (topics.add(topic)) {
                fill(running, topic, trial.input());
            }
            flags.addAll(Addresses.topicFlags(
                    running.bootstrapServers(), topic, run.input().prefix()));
        }
        if (run.suite().usesRedis()) {
            redis = RedisServer.start(trial.folder().resolve("redis"));
            flags.add(Addresses.redisFlag(redis.uri()));
        }
        return flags;
    }

    void stopRedis() {
        if (redis != null) {
            redis.close();
            redis = null;
        }
    }

    @Override
    public void close() throws IOException {
        stopRedis();
        if (broker != null) {
            broker.close();
        }
    }

    private KafkaBroker broker() throws IOException, InterruptedException {
        if (broker == null) {
            // The delay lets all of a group's members join before any reads, so that no rebalance is timed.
            broker = KafkaBroker.start(
                    List.of("-Xmx1g", "-XX:+UseParallelGC"), Map.of("group.initial.rebalance.delay.ms", "500"));
        }
        return broker;
    }

    /** Deals the lines out to the partitions, uncompressed and with no keys. A lost record shows as a wrong result. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private static void fill(KafkaBroker broker, String topic, Path input) throws IOException, InterruptedException {
        broker.createTopic(topic, Trial.CORES, Map.of());
        Map<String, Object> settings =
                Map.of("bootstrap.servers", broker.bootstrapServers(), "batch.size", 256 << 10, "linger.ms", 100);
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
                Stream<String> lines = Files.lines(input)) {
            Iterator<String> values = lines.iterator();
            for (int partition = 0; values.hasNext(); partition = (partition + 1) % Trial.CORES) {
                producer.send(new ProducerRecord<>(topic, partition, null, values.next()));
            }
        }
    }
}
