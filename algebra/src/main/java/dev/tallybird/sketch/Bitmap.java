package dev.tallybird.sketch;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** An exact set of ints. Immutable; {@link Sketches#bitmap} makes it, and adding two gives their union. */
public final class Bitmap extends Sketch {
    Bitmap(BitmapKind kind, long member, @Nullable Summary summary) {
        super(kind, member, summary);
    }

    /** The number of members. */
    public long size() {
        return bits().getLongCardinality();
    }

    public boolean contains(int member) {
        return view() instanceof Sparse members ? members.count(member) > 0 : bits().contains(member);
    }

    /** The members in ascending order. */
    public IntStream stream() {
        RoaringBitmap bits = bits();
        // The library orders ints as unsigned, which puts the negative ones last.
        return IntStream.concat(
                bits.selectRange(1L << 31, 1L << 32).stream(), bits.stream().takeWhile(member -> member >= 0));
    }

    /** The members that {@code other} has too. */
    public Bitmap intersection(Bitmap other) {
        return ((BitmapKind) kind).of(RoaringBitmap.and(bits(), other.bits()));
    }

    /** The members that {@code other} lacks. */
    public Bitmap difference(Bitmap other) {
        return ((BitmapKind) kind).of(RoaringBitmap.andNot(bits(), other.bits()));
    }

    private RoaringBitmap bits() {
        return ((BitmapKind) kind).bits(view());
    }

    @Override
    public String toString() {
        return kind + ": " + size() + " members";
    }
}
