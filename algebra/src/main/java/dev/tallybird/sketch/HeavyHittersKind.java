package dev.tallybird.sketch;

import static java.util.Objects.requireNonNull;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Count-min gives the counts and decides what is heavy, which no order can change. It cannot name items, so
 * {@link Candidates} names all that reach half the share. The gap between the two keeps order out of the answers.
 */
final class HeavyHittersKind<T> extends Kind<T, HeavyHitters<T>, List<HeavyHitters.Hitter<T>>> {
    private static final double COUNT_CONFIDENCE = 0.999;
    private static final int ITEM_OVERHEAD_BYTES = 48;

    private final CountMinKind<T> counting;
    private final double share;

    HeavyHittersKind(ItemHasher<T> hasher, double share) {
        super("heavy-hitters(" + hasher.codec().id() + "," + Sketches.plain(share) + ")");
        this.counting = CountMinKind.of(hasher, share / 10, COUNT_CONFIDENCE);
        this.share = share;
    }

    ItemHasher<T> hasher() {
        return counting.hasher();
    }

    @Override
    public HeavyHitters<T> prepare(T item) {
        return new HeavyHitters<>(this, hasher().hash(item), item, null);
    }

    @Override
    public List<HeavyHitters.Hitter<T>> present(HeavyHitters<T> sum) {
        return sum.hitters();
    }

    List<HeavyHitters.Hitter<T>> hitters(Summary sum) {
        var parts = (Parts) sum;
        double threshold = (double) Shares.atLeast(share, CountMinKind.total(parts.counts));
        var hitters = new ArrayList<HeavyHitters.Hitter<T>>();
        for (Candidates.Entry entry : parts.candidates.sortedEntries()) {
            Estimate count = CountMinKind.estimate(parts.counts, entry.hash());
            if (count.value() >= threshold) {
                hitters.add(new HeavyHitters.Hitter<>(hasher().codec().decode(entry.name()), count));
            }
        }
        hitters.sort(Comparator.comparingDouble(hitter -> -hitter.count().value()));
        return List.copyOf(hitters);
    }

    CountMin<T> counts(Summary sum) {
        return counting.wrap(((Parts) sum).counts);
    }

    @Override
    Summary empty() {
        return new Parts(counting.empty(), new Candidates((int) Math.ceil(2 / share)));
    }

    @Override
    Summary add(Summary sum, Sketch newer) {
        var parts = (Parts) sum;
        if (newer.summary instanceof Parts more) {
            parts.counts = counting.addSummary(parts.counts, more.counts);
            parts.candidates.addAll(more.candidates);
        } else {
            parts.counts = counting.addItem(parts.counts, newer.item, 1);
            parts.candidates.add(newer.item, 1, only(newer), hasher());
        }
        return parts.weigh();
    }

    @Override
    Summary addBody(Summary sum, ByteReader in) {
        var parts = (Parts) sum;
        long totalBefore = CountMinKind.total(parts.counts);
        parts.counts = counting.addBody(parts.counts, in);
        long left = CountMinKind.total(parts.counts) - totalBefore;
        var named = new Sparse(Sparse.Repeats.IGNORED);
        for (int i = in.readCount(); i > 0; i--) {
            T item = hasher().codec().read(in);
            long weight = in.readLong();
            long hash = hasher().hash(item);
            requireIntact(named.add(hash, 1) && weight > 0 && weight <= left);
            requireIntact(CountMinKind.estimate(parts.counts, hash).upper() >= (double) weight);
            parts.candidates.add(hash, weight, item, hasher());
            left -= weight;
        }
        return parts.weigh();
    }

    @Override
    void writeBody(Summary sum, ByteWriter out) {
        var parts = (Parts) sum;
        counting.writeBody(parts.counts, out);
        parts.candidates.write(out);
    }

    @Override
    HeavyHitters<T> wrap(Summary sum) {
        return new HeavyHitters<>(this, 0, null, sum);
    }

    @Override
    long heapBytes(Sketch sketch) {
        long itemBytes = sketch.summary == null
                ? ITEM_OVERHEAD_BYTES + hasher().encode(only(sketch)).size()
                : 0;
        return super.heapBytes(sketch) + itemBytes;
    }

    @SuppressWarnings("unchecked") // The sketch is of this kind.
    private T only(Sketch single) {
        return requireNonNull(((HeavyHitters<T>) single).only);
    }

    private static final class Parts extends Summary {
        private static final int OVERHEAD_BYTES = 32;

        private final Candidates candidates;
        private Summary counts;

        Parts(Summary counts, Candidates candidates) {
            this.counts = counts;
            this.candidates = candidates;
            weigh();
        }

        Parts weigh() {
            heapBytes = OVERHEAD_BYTES + counts.heapBytes + candidates.heapBytes();
            return this;
        }

        @Override
        Parts copy() {
            return new Parts(counts.copy(), candidates.copy());
        }
    }
}
