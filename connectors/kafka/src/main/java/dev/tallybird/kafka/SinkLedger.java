package dev.tallybird.kafka;

import static java.util.Objects.requireNonNull;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.source.Position;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.SourcePartition;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.jspecify.annotations.Nullable;

/**
 * Commits a sink's records and its checkpoint in one transaction.
 *
 * <p>Kafka has no conditional write, so fencing stands in for one. A writer takes over the transactional id, which decides any open
 * transaction and shuts out every earlier writer, and only then compares the token. From there on it commits alone or not at all.
 */
final class SinkLedger implements Ledger {
    private static final Duration ABORT_WAIT = Duration.ofSeconds(1);

    private final KafkaTopic topic;
    private final ProgressTopic progress;
    private @Nullable KafkaProducer<byte[], byte[]> producer;
    /** The token that the shard has, unless the producer has been fenced. */
    private long heldToken;
    /** Whether a transaction of ours got no answer, and so may still go either way. */
    private boolean inDoubt;

    SinkLedger(KafkaTopic topic, ProgressTopic progress) {
        this.topic = topic;
        this.progress = progress;
    }

    @Override
    public long token(int shard) throws IOException {
        return checkpoint(shard).token();
    }

    @Override
    public Checkpoint checkpoint(int shard) throws IOException {
        Objects.checkIndex(shard, 1);
        if (inDoubt) {
            takeOver();
        }
        return progress.read();
    }

    @Override
    public OptionalLong commit(int shard, long token, Map<SourcePartition, Position> advanced, CellCursor cells)
            throws IOException {
        // Looking first keeps a stale writer from fencing the live one.
        Checkpoint before = checkpoint(shard);
        if (before.token() != token) {
            return OptionalLong.empty();
        }
        if (producer == null || heldToken != token) {
            takeOver();
            if (heldToken != token) {
                return OptionalLong.empty();
            }
        }
        Checkpoint after = before.after(advanced);
        try {
            transact(requireNonNull(producer), cells, after);
        } catch (KafkaException e) {
            dropProducer();
            IOException retried = Failures.retriedOrThrown(topic, e);
            // Whoever fenced us has decided the transaction already.
            inDoubt = !(retried.getCause() instanceof ProducerFencedException);
            throw retried;
        } catch (RuntimeException e) {
            dropProducer();
            throw e;
        }
        heldToken = after.token();
        return OptionalLong.of(heldToken);
    }

    @Override
    public void close() {
        dropProducer();
        progress.close();
    }

    private void transact(KafkaProducer<byte[], byte[]> writer, CellCursor cells, Checkpoint after) {
        var in = new ByteReader();
        writer.beginTransaction();
        while (cells.advance()) {
            byte[] key = RecordLayout.readField(cells.value(in));
            byte[] value = RecordLayout.readField(in);
            // Retention goes by timestamps, and would take a record dated 1970 at once.
            // A broker refuses one from the future, on every replay.
            Long time = cells.tag() == 0 ? null : Math.min(cells.tag(), System.currentTimeMillis());
            send(writer, new ProducerRecord<>(topic.name(), null, time, key, value, RecordLayout.readHeaders(in)));
        }
        send(writer, progress.recordOf(after));
        writer.commitTransaction();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The commit fails if any send of its transaction did.
    private static void send(KafkaProducer<byte[], byte[]> writer, ProducerRecord<byte[], byte[]> record) {
        writer.send(record);
    }

    private void takeOver() throws IOException {
        dropProducer();
        producer = Clients.producer(topic, progress.transactionalId());
        try {
            try {
                producer.initTransactions();
            } catch (KafkaException e) {
                throw Failures.retriedOrThrown(topic, e);
            }
            heldToken = progress.readDecided().token();
            inDoubt = false;
        } catch (IOException | RuntimeException e) {
            dropProducer();
            throw e;
        }
    }

    /** Closing aborts an open transaction if it can, which would otherwise hold up the topic's readers. */
    private void dropProducer() {
        KafkaProducer<byte[], byte[]> dropped = producer;
        producer = null;
        if (dropped != null) {
            Clients.close(() -> dropped.close(ABORT_WAIT));
        }
    }
}
