package dev.tallybird.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import java.nio.ByteBuffer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.jspecify.annotations.Nullable;

/** Lays records end to end, still serialized, for chunks and archives. {@link RecordCursor} reads them. */
final class RecordLayout {
    private static final int NULL = -1;

    private RecordLayout() {}

    static void write(ConsumerRecord<ByteBuffer, ByteBuffer> record, ByteWriter out) {
        out.writeLong(record.partition());
        out.writeLong(record.offset());
        out.writeLong(record.timestamp());
        out.writeLong(record.timestampType().id);
        writeField(record.key(), out);
        writeField(record.value(), out);
        writeHeaders(record.headers(), out);
    }

    static void writeHeaders(Headers headers, ByteWriter out) {
        Header[] all = headers.toArray();
        out.writeLong(all.length);
        for (Header header : all) {
            writeField(header.key().getBytes(UTF_8), out);
            writeField(header.value(), out);
        }
    }

    static Headers readHeaders(ByteReader in) {
        var headers = new RecordHeaders();
        for (int left = in.readCount(); left > 0; left--) {
            headers.add(new String(requireNonNull(readField(in)), UTF_8), readField(in));
        }
        return headers;
    }

    static void writeField(byte @Nullable [] bytes, ByteWriter out) {
        writeField(bytes == null ? null : ByteBuffer.wrap(bytes), out);
    }

    static byte @Nullable [] readField(ByteReader in) {
        int length = (int) in.readLong();
        return length == NULL ? null : in.readBytes(length);
    }

    private static void writeField(@Nullable ByteBuffer bytes, ByteWriter out) {
        if (bytes == null) {
            out.writeLong(NULL);
        } else {
            out.writeLong(bytes.remaining());
            out.writeBytes(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
        }
    }
}
