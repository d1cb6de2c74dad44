package dev.tallybird.sketch;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.roaringbitmap.RoaringBitmap;

/** Exact sets on Roaring bitmaps. An item is the int itself. */
final class BitmapKind extends SwitchingKind<Integer, Bitmap, Bitmap> {
    private static final int SPARSE_LIMIT = 4;

    BitmapKind() {
        super("bitmap", SPARSE_LIMIT, Sparse.Repeats.IGNORED);
    }

    @Override
    public Bitmap prepare(Integer member) {
        return new Bitmap(this, member, null);
    }

    @Override
    public Bitmap present(Bitmap sum) {
        return sum;
    }

    @Override
    Bitmap wrap(Summary sum) {
        return new Bitmap(this, 0, sum);
    }

    @Override
    Dense newDense() {
        return new Compressed(new RoaringBitmap());
    }

    @Override
    boolean isItem(long item) {
        return item == (int) item;
    }

    /** The members, for reading only. */
    RoaringBitmap bits(Summary sum) {
        return ((Compressed) toDense(sum)).bits;
    }

    /** Takes over a bitmap, in the form that its size calls for. */
    Bitmap of(RoaringBitmap bits) {
        if (bits.cardinalityExceeds(SPARSE_LIMIT)) {
            return wrap(new Compressed(bits));
        }
        Summary sum = empty();
        for (int member : bits.toArray()) {
            sum = addItem(sum, member, 1);
        }
        return wrap(sum);
    }

    private static final class Compressed extends Dense {
        /** A container's objects and its place in the index, which the library's own measure leaves out. */
        private static final int BYTES_PER_CONTAINER = 56;

        private static final int ADDITIONS_UNWEIGHED_PER_CONTAINER = 64;

        private final RoaringBitmap bits;
        private long additionsUntilWeighing;

        Compressed(RoaringBitmap bits) {
            this.bits = bits;
            weigh();
        }

        @Override
        void add(long member, long count) {
            bits.add((int) member);
            if (--additionsUntilWeighing < 0) {
                weigh();
            }
        }

        @Override
        void addEncoded(ByteReader in) {
            RoaringBitmap more = parse(in.readBytes(in.readCount()));
            if (more.cardinalityExceeds(bits.getContainerCount())) {
                bits.or(more);
                weigh();
            } else {
                // A union walks all of our containers, which would make summing many small sets quadratic.
                more.stream().forEach(member -> add(member, 1));
            }
        }

        @Override
        Compressed copy() {
            return new Compressed(bits.clone());
        }

        @Override
        void write(ByteWriter out) {
            // Where runs save nothing, the library leaves a container as it found it. Starting with none forgets that
            // history.
            RoaringBitmap canonical = bits.clone();
            canonical.removeRunCompression();
            canonical.runOptimize();
            var bytes = ByteBuffer.wrap(new byte[canonical.serializedSizeInBytes()]);
            canonical.serialize(bytes);
            out.writeLong(bytes.capacity());
            out.writeBytes(bytes.array());
        }

        private static RoaringBitmap parse(byte[] bytes) {
            var parsed = new RoaringBitmap();
            boolean intact;
            try {
                parsed.deserialize(ByteBuffer.wrap(bytes));
                intact = parsed.validate() && parsed.serializedSizeInBytes() == bytes.length;
            } catch (IOException | RuntimeException e) {
                intact = false;
            }
            requireIntact(intact && parsed.cardinalityExceeds(SPARSE_LIMIT));
            return parsed;
        }

        /** Walks every container, so it is done the less often the more there are. */
        private void weigh() {
            long containers = bits.getContainerCount();
            // Arrays have room to grow.
            heapBytes = 2L * OVERHEAD_BYTES + bits.getLongSizeInBytes() * 5 / 4 + BYTES_PER_CONTAINER * containers;
            additionsUntilWeighing =
                    Math.min(bits.getLongCardinality() / 4, ADDITIONS_UNWEIGHED_PER_CONTAINER * containers);
        }
    }
}
