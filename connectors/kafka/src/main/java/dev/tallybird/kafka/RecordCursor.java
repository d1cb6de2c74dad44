package dev.tallybird.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tallybird.codec.ByteReader;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;

/** Steps through what {@link RecordLayout} wrote, without making an object of each record. */
final class RecordCursor {
    int partition;
    long offset;
    long timestamp;
    /** Negative if the record has no key. */
    int keyLength;
    /** Negative for a tombstone. */
    int valueLength;

    private final ByteReader in = new ByteReader();
    private byte[] bytes = new byte[0];
    private int end;
    private int timestampType;
    private int keyStart;
    private int valueStart;
    private int headersStart;
    private int headerCount;

    void reset(byte[] source, int from, int to) {
        bytes = source;
        end = to;
        in.reset(source, from, to - from);
    }

    boolean advance() {
        if (in.remaining() == 0) {
            return false;
        }
        partition = (int) in.readLong();
        offset = in.readLong();
        timestamp = in.readLong();
        timestampType = (int) in.readLong();
        keyLength = (int) in.readLong();
        keyStart = in.skip(Math.max(0, keyLength));
        valueLength = (int) in.readLong();
        valueStart = in.skip(Math.max(0, valueLength));
        headersStart = next();
        headerCount = in.readCount();
        for (int fields = 2 * headerCount; fields > 0; fields--) {
            in.skip(Math.max(0, (int) in.readLong()));
        }
        return true;
    }

    /** The index of the first byte after this record. */
    int next() {
        return end - in.remaining();
    }

    ByteBuffer key() {
        return ByteBuffer.wrap(bytes, keyStart, keyLength).slice();
    }

    ByteBuffer value() {
        return ByteBuffer.wrap(bytes, valueStart, valueLength).slice();
    }

    Headers headers() {
        return headerCount == 0
                ? new RecordHeaders()
                : RecordLayout.readHeaders(new ByteReader().reset(bytes, headersStart, end - headersStart));
    }

    TimestampType timestampType() {
        if (timestampType == TimestampType.CREATE_TIME.id) {
            return TimestampType.CREATE_TIME;
        }
        return timestampType == TimestampType.LOG_APPEND_TIME.id
                ? TimestampType.LOG_APPEND_TIME
                : TimestampType.NO_TIMESTAMP_TYPE;
    }

    /** The value for a trap: as text if that loses nothing, and otherwise in hexadecimal after {@code 0x}. */
    String valueText() {
        byte[] value = Arrays.copyOfRange(bytes, valueStart, valueStart + Math.max(0, valueLength));
        var text = new String(value, UTF_8);
        return Arrays.equals(text.getBytes(UTF_8), value)
                ? text
                : "0x" + HexFormat.of().formatHex(value);
    }
}
