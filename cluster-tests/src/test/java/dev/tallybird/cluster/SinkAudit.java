package dev.tallybird.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Follows the committed receipts. Each purchase must have one, with the ticket that the oracle drew for it. */
final class SinkAudit implements Audit {
    private static final TopicPartition RECEIPTS = new TopicPartition(PurchaseGraphs.RECEIPTS, 0);

    private final KafkaConsumer<String, String> consumer;
    private final Oracle oracle;
    private final BitSet seen = new BitSet();

    SinkAudit(String brokers, Oracle oracle) {
        this.consumer = new KafkaConsumer<>(
                Map.of(
                        "bootstrap.servers",
                        brokers,
                        "isolation.level",
                        "read_committed",
                        "auto.offset.reset",
                        "earliest",
                        "max.poll.records",
                        100_000),
                new StringDeserializer(),
                new StringDeserializer());
        this.oracle = oracle;
        consumer.assign(List.of(RECEIPTS));
    }

    @Override
    public void look() {
        for (ConsumerRecord<String, String> receipt : consumer.poll(Duration.ofMillis(50))) {
            accept(receipt);
        }
    }

    @Override
    public BooleanSupplier caughtUp() {
        int produced = oracle.purchases();
        return () -> firstMissing() >= produced;
    }

    @Override
    public void requireExact() throws Exception {
        long end = consumer.endOffsets(List.of(RECEIPTS)).get(RECEIPTS);
        // A transaction's marker is written after its commit is answered, so the last receipts may lie beyond that end.
        Await.until(this, () -> {
            look();
            return consumer.position(RECEIPTS) >= end && firstMissing() >= oracle.purchases();
        });
        assertThat(seen.cardinality()).isPositive().isEqualTo(oracle.purchases());
    }

    @Override
    public synchronized String toString() {
        return String.format("receipts: %,d of %,d, each once", seen.cardinality(), oracle.purchases());
    }

    private synchronized void accept(ConsumerRecord<String, String> receipt) {
        int id = Integer.parseInt(receipt.value().split(" ", -1)[0]);
        String expected = id + " " + oracle.ticketOf(id);
        if (seen.get(id) || !receipt.value().equals(expected)) {
            throw new AssertionError("offset " + receipt.offset() + " has the receipt '" + receipt.value() + "' "
                    + (seen.get(id) ? "again" : "for '" + expected + "'"));
        }
        seen.set(id);
    }

    private synchronized int firstMissing() {
        return seen.nextClearBit(0);
    }
}
