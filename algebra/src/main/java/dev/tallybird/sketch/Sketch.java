package dev.tallybird.sketch;

import dev.tallybird.codec.ByteWriter;
import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What every immutable sketch is: a single item, which is all that an event allocates, or a summary that nothing changes. */
abstract class Sketch implements Serializable {
    final transient Kind<?, ?, ?> kind;

    /** The single item as 64 bits: its hash, or the number itself. Unused where there is a summary. */
    final transient long item;

    final transient @Nullable Summary summary;

    Sketch(Kind<?, ?, ?> kind, long item, @Nullable Summary summary) {
        this.kind = kind;
        this.item = item;
        this.summary = summary;
    }

    /** The summary, for reading only. */
    final Summary view() {
        return summary == null ? kind.copyOf(this) : summary;
    }

    /** Sketches are equal when their parameters and their encoded bytes are. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Sketch that && kind.equals(that.kind) && Arrays.equals(encoded(), that.encoded());
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(encoded());
    }

    private byte[] encoded() {
        var out = new ByteWriter();
        kind.writeSketch(this, out);
        return out.toByteArray();
    }

    /** Lets a job's functions capture a sketch, although the libraries' classes are not serializable. */
    final Object writeReplace() {
        return new Serialized(kind, encoded());
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Serialized(Kind<?, ?, ?> kind, byte[] bytes) implements Serializable {
        private Object readResolve() {
            return kind.decode(bytes);
        }
    }
}
