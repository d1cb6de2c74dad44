package dev.tallybird.codec;

import java.io.Serializable;

/**
 * A canonical encoding: equal values give equal bytes in every JVM and release.
 *
 * <p>Two keys are the same key exactly when their bytes are. An encoding must delimit itself, so that {@link #read}
 * consumes exactly what {@link #write} produced. Codecs are immutable and thread-safe.
 */
public interface Codec<T> extends Serializable {
    /** Names the encoding. Stores record it and refuse another, so it must change whenever the bytes do. */
    String id();

    void write(T value, ByteWriter out);

    T read(ByteReader in);

    default byte[] encode(T value) {
        var out = new ByteWriter();
        write(value, out);
        return out.toByteArray();
    }

    /**
     * The bytes that begin the encoding of every value that starts with {@code start}, and of no other. Unless a codec says otherwise, a
     * value starts only with itself.
     */
    default byte[] prefix(T start) {
        return encode(start);
    }

    /** Reads one value that takes all of {@code bytes}, or throws {@link IllegalArgumentException}. */
    default T decode(byte[] bytes) {
        var in = new ByteReader(bytes);
        T value = read(in);
        if (in.remaining() > 0) {
            throw ByteReader.damaged();
        }
        return value;
    }
}
