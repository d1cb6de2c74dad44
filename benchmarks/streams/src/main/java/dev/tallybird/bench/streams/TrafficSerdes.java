package dev.tallybird.bench.streams;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tallybird.bench.workloads.PageHour;
import dev.tallybird.bench.workloads.Traffic;
import java.nio.ByteBuffer;
import java.util.function.Function;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;

/** Workload C's key and value as plain bytes. */
final class TrafficSerdes {
    @SuppressWarnings("ByteBufferBackingArray") // Each buffer wraps a whole array.
    static final Serde<PageHour> KEYS = serde(
            key -> {
                byte[] path = key.path().getBytes(UTF_8);
                return ByteBuffer.allocate(Integer.BYTES + Long.BYTES + path.length)
                        .putInt(key.status())
                        .putLong(key.hour())
                        .put(path);
            },
            bytes -> {
                int status = bytes.getInt();
                long hour = bytes.getLong();
                return new PageHour(
                        new String(bytes.array(), bytes.position(), bytes.remaining(), UTF_8), status, hour);
            });

    static final Serde<Traffic> VALUES = serde(
            value -> ByteBuffer.allocate(3 * Long.BYTES)
                    .putLong(value.hits())
                    .putLong(value.bytes())
                    .putLong(value.largest()),
            bytes -> new Traffic(bytes.getLong(), bytes.getLong(), bytes.getLong()));

    private TrafficSerdes() {}

    /** Streams passes null for a key that has no total yet. */
    @SuppressWarnings("ByteBufferBackingArray")
    private static <T> Serde<T> serde(Function<T, ByteBuffer> write, Function<ByteBuffer, T> read) {
        return Serdes.serdeFrom(
                (topic, value) -> value == null ? null : write.apply(value).array(),
                (topic, bytes) -> bytes == null ? null : read.apply(ByteBuffer.wrap(bytes)));
    }
}
