package dev.tallybird.bench.storm;

import dev.tallybird.bench.workloads.Addresses;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.jspecify.annotations.Nullable;

/** Reads one partition of the topic with Kafka's own consumer. It commits no offsets, which is in the peer's favour. */
final class PartitionReader implements LineSpout.Reader {
    private final KafkaConsumer<String, String> consumer;
    private final TopicPartition partition;
    private final long end;
    private Iterator<ConsumerRecord<String, String>> polled = Collections.emptyIterator();

    PartitionReader(int number) {
        Map<String, Object> settings = new HashMap<>(Addresses.consumerTuning());
        settings.put("bootstrap.servers", Addresses.broker());
        consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
        partition = new TopicPartition(Addresses.topic(), number);
        consumer.assign(List.of(partition));
        consumer.seekToEnd(List.of(partition));
        end = consumer.position(partition);
        consumer.seek(partition, 0);
    }

    @Override
    public @Nullable String next() {
        while (!polled.hasNext() && consumer.position(partition) < end) {
            polled = consumer.poll(Duration.ofMillis(100)).iterator();
        }
        return polled.hasNext() ? polled.next().value() : null;
    }
}
