package dev.tallybird.kafka;

import dev.tallybird.codec.ByteWriter;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;

/** The records of one partition that were fetched and not yet taken: all those from one offset up to another. */
final class PartitionBuffer {
    private static final int MAX_IDLE_BYTES = 1 << 16;

    private final RecordCursor cursor = new RecordCursor();
    private ByteWriter bytes = new ByteWriter();
    private int start;
    private int count;
    private long from;
    private long to;
    private long lastTimestamp;
    private int leaderEpoch;
    private int fruitlessReads;

    PartitionBuffer(long offset, int leaderEpoch) {
        this.from = offset;
        this.to = offset;
        this.leaderEpoch = leaderEpoch;
    }

    /** Adds what a poll gave. {@code next} also passes the markers, aborted records and gaps after the last record. */
    void add(List<ConsumerRecord<ByteBuffer, ByteBuffer>> records, OffsetAndMetadata next) {
        if (start > 0) {
            int size = size();
            System.arraycopy(bytes.array(), start, bytes.array(), 0, size);
            bytes.truncate(size);
            start = 0;
        }
        for (ConsumerRecord<ByteBuffer, ByteBuffer> record : records) {
            RecordLayout.write(record, bytes);
            lastTimestamp = record.timestamp();
        }
        fruitlessReads = 0;
        count += records.size();
        to = next.offset();
        leaderEpoch = next.leaderEpoch().orElse(Mark.NO_EPOCH);
    }

    /** Takes about {@code maxBytes} of the records before {@code maxOffset}, and at least one if there is any. */
    Taken take(long maxOffset, int maxBytes) {
        int end = bytes.size();
        int records = count;
        long timestamp = lastTimestamp;
        from = Math.min(to, maxOffset);
        if (to > maxOffset || size() > maxBytes) {
            cursor.reset(bytes.array(), start, end);
            for (end = start, records = 0; cursor.advance(); end = cursor.next(), records++) {
                if (cursor.offset >= maxOffset || (records > 0 && end - start >= maxBytes)) {
                    from = Math.min(cursor.offset, maxOffset);
                    timestamp = cursor.timestamp;
                    break;
                }
            }
        }
        var taken = new Taken(Arrays.copyOfRange(bytes.array(), start, end), records, from, timestamp);
        count -= records;
        start = end;
        return taken;
    }

    /** Gives back the room that a backlog took. */
    void shrinkIfEmpty() {
        if (size() == 0 && bytes.array().length > MAX_IDLE_BYTES) {
            bytes = new ByteWriter();
            cursor.reset(bytes.array(), 0, 0);
            start = 0;
        }
    }

    /** Counts a read that waited in vain, and returns how many have since records last came. */
    int countFruitlessRead() {
        return ++fruitlessReads;
    }

    long from() {
        return from;
    }

    long to() {
        return to;
    }

    boolean isEmpty() {
        return from == to;
    }

    int size() {
        return bytes.size() - start;
    }

    /** That of the newest batch fetched. For an offset before that batch it may be too new, which raises no false alarm. */
    int leaderEpoch() {
        return leaderEpoch;
    }

    /** Records, the offset after them, and the timestamp thereabouts. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
    record Taken(byte[] payload, int records, long to, long timestamp) {}
}
