package dev.tallybird.sketch;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;

/**
 * A kind that lists its items while they are few, and then turns {@link Dense}. The form depends only on how many
 * distinct items there are, which no order or grouping can change, so equal inputs end as equal bytes.
 */
abstract class SwitchingKind<I, S extends Sketch, R> extends Kind<I, S, R> {
    /** Stands where the sparse form has its size. */
    private static final int DENSE = -1;

    private final int sparseLimit;
    private final Sparse.Repeats repeats;

    SwitchingKind(String id, int sparseLimit, Sparse.Repeats repeats) {
        super(id);
        this.sparseLimit = sparseLimit;
        this.repeats = repeats;
    }

    abstract Dense newDense();

    /** Whether {@link #prepare} can give these bits. */
    boolean isItem(long item) {
        return true;
    }

    final int sparseLimit() {
        return sparseLimit;
    }

    @Override
    final Summary empty() {
        return new Sparse(repeats);
    }

    @Override
    final Summary add(Summary sum, Sketch newer) {
        return newer.summary == null ? addItem(sum, newer.item, 1) : addSummary(sum, newer.summary);
    }

    final Summary addItem(Summary sum, long item, long count) {
        if (sum instanceof Dense dense) {
            dense.add(item, count);
            return dense;
        }
        var sparse = (Sparse) sum;
        return sparse.add(item, count) && sparse.size() > sparseLimit ? toDense(sparse) : sparse;
    }

    final Summary addSummary(Summary sum, Summary newer) {
        if (newer instanceof Sparse items) {
            return addItems(sum, items);
        }
        if (sum instanceof Sparse items) {
            return addItems(newer.copy(), items);
        }
        var encoded = new ByteWriter();
        ((Dense) newer).write(encoded);
        ((Dense) sum).addEncoded(new ByteReader().reset(encoded.array(), 0, encoded.size()));
        return sum;
    }

    /** The summary itself if it is dense already. */
    final Dense toDense(Summary sum) {
        return (Dense) (sum instanceof Sparse items ? addItems(newDense(), items) : sum);
    }

    @Override
    final void writeBody(Summary sum, ByteWriter out) {
        if (sum instanceof Sparse sparse) {
            sparse.write(out);
        } else {
            out.writeLong(DENSE);
            ((Dense) sum).write(out);
        }
    }

    @Override
    final Summary addBody(Summary sum, ByteReader in) {
        long size = in.readLong();
        if (size == DENSE) {
            Dense dense = toDense(sum);
            dense.addEncoded(in);
            return dense;
        }
        requireIntact(size >= 0 && size <= sparseLimit && size <= in.remaining());
        Summary result = withRoomFor(sum, (int) size);
        long previous = 0;
        for (int i = 0; i < size; i++) {
            long item = in.readFixedLong();
            long count = repeats == Sparse.Repeats.COUNTED ? in.readLong() : 1;
            requireIntact((i == 0 || item > previous) && count > 0 && isItem(item));
            result = addItem(result, item, count);
            previous = item;
        }
        return result;
    }

    private Summary addItems(Summary sum, Sparse items) {
        Summary result = withRoomFor(sum, items.size());
        for (long item : items.items()) {
            result = addItem(result, item, items.count(item));
        }
        return result;
    }

    /** A table that grows while it is filled in another table's order would pile its items up at one end. */
    private Summary withRoomFor(Summary sum, int more) {
        if (sum instanceof Sparse sparse) {
            sparse.reserve(Math.min(sparse.size() + more, sparseLimit));
        }
        return sum;
    }
}
