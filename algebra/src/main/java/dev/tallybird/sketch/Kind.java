package dev.tallybird.sketch;

import dev.tallybird.algebra.Accumulator;
import dev.tallybird.algebra.Monoid;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;
import org.jspecify.annotations.Nullable;

/** A kind of sketch with its parameters: the aggregator, the monoid and the codec in one, over the same few operations. */
abstract class Kind<I, S extends Sketch, R> implements SketchAggregator<I, S, R>, Monoid<S>, Codec<S> {
    private static final int VERSION = 1;
    private static final int SKETCH_BYTES = 32;

    private final String id;

    /** Sixteen bits of the id's hash. They catch bytes written with other parameters, and cost less than the parameters. */
    private final int fingerprint;

    Kind(String id) {
        this.id = id;
        this.fingerprint = (int) ItemHasher.hashText(id) & 0xFFFF;
    }

    abstract Summary empty();

    /** Adds a sketch of this kind to a summary in place, and returns that summary or the one that replaces it. */
    abstract Summary add(Summary sum, Sketch newer);

    /** Like {@link #add}, for what {@link #writeBody} wrote. */
    abstract Summary addBody(Summary sum, ByteReader in);

    abstract void writeBody(Summary sum, ByteWriter out);

    /** Takes over a summary, which must not change afterwards. */
    abstract S wrap(Summary sum);

    @Override
    public final String id() {
        return id;
    }

    @Override
    public final Monoid<S> semigroup() {
        return this;
    }

    @Override
    public final Codec<S> codec() {
        return this;
    }

    @Override
    public final S zero() {
        return wrap(empty());
    }

    @Override
    public final S plus(S older, S newer) {
        requireSame(older.kind);
        requireSame(newer.kind);
        return wrap(add(copyOf(older), newer));
    }

    @Override
    public final boolean isCommutative() {
        return true;
    }

    @Override
    public final Accumulator<S> newAccumulator() {
        return new SketchAccumulator<>(this);
    }

    @Override
    public final void write(S value, ByteWriter out) {
        writeSketch(value, out);
    }

    @Override
    public final S read(ByteReader in) {
        return wrap(addEncoded(empty(), in));
    }

    final void writeSketch(Sketch sketch, ByteWriter out) {
        requireSame(sketch.kind);
        writeSummary(sketch.view(), out);
    }

    final void writeSummary(Summary sum, ByteWriter out) {
        out.writeByte(VERSION);
        out.writeByte(fingerprint >>> 8);
        out.writeByte(fingerprint);
        writeBody(sum, out);
    }

    final Summary addEncoded(Summary sum, ByteReader in) {
        try {
            int version = in.readByte();
            if (version != VERSION) {
                throw new IllegalArgumentException(
                        "the bytes are in format version " + version + ", and this release reads only " + VERSION);
            }
            if (((in.readByte() << 8) | in.readByte()) != fingerprint) {
                throw new IllegalArgumentException("the bytes are of another kind of sketch, or have other parameters");
            }
            return addBody(sum, in);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("cannot read a " + id + " sketch: " + e.getMessage(), e);
        }
    }

    /** A summary of the sketch that the caller may change. */
    final Summary copyOf(Sketch sketch) {
        return sketch.summary == null ? add(empty(), sketch) : sketch.summary.copy();
    }

    long heapBytes(Sketch sketch) {
        return SKETCH_BYTES + (sketch.summary == null ? 0 : sketch.summary.heapBytes);
    }

    final void requireSame(Kind<?, ?, ?> other) {
        if (!equals(other)) {
            throw new IllegalArgumentException(
                    "cannot combine sketches with different parameters: " + id + " and " + other.id);
        }
    }

    /** Checks something that holds for all bytes that a sketch writes. */
    static void requireIntact(boolean holds) {
        if (!holds) {
            throw new IllegalArgumentException("the bytes are damaged");
        }
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof Kind<?, ?, ?> that && id.equals(that.id);
    }

    @Override
    public final int hashCode() {
        return id.hashCode();
    }

    @Override
    public final String toString() {
        return id;
    }
}
