package dev.tallybird.sketch;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;
import java.io.Serializable;
import java.util.Set;

/** Gives items their 64-bit hashes. Stored sketches depend on these, so they never change. */
final class ItemHasher<T> implements Serializable {
    private static final Hasher64 HASHER = Hashing.komihash5_0();
    private static final ThreadLocal<ByteWriter> BUFFER = ThreadLocal.withInitial(ByteWriter::new);

    private final Codec<T> codec;

    /** Whether the codec is a built-in one whose values can be hashed as they are, with no copy. */
    private final boolean isScalar;

    ItemHasher(Codec<T> codec) {
        this.codec = codec;
        this.isScalar = Set.of("string", "long", "int").contains(codec.id());
    }

    Codec<T> codec() {
        return codec;
    }

    long hash(T item) {
        if (isScalar) {
            if (item instanceof String text) {
                return hashText(text);
            } else if (item instanceof Long number) {
                return HASHER.hashLongToLong(number);
            } else if (item instanceof Integer number) {
                return HASHER.hashLongToLong(number);
            }
        }
        ByteWriter bytes = encode(item);
        return HASHER.hashBytesToLong(bytes.array(), 0, bytes.size());
    }

    /** The item's bytes, in a buffer that this thread's next call reuses. */
    ByteWriter encode(T item) {
        requireNonNull(item, "a sketch cannot hold null");
        ByteWriter bytes = BUFFER.get();
        bytes.clear();
        codec.write(item, bytes);
        return bytes;
    }

    static long hashText(String text) {
        return HASHER.hashCharsToLong(text);
    }
}
