package dev.tallybird.sketch;

import com.datadoghq.sketch.ddsketch.mapping.BitwiseLinearlyInterpolatedMapping;
import com.datadoghq.sketch.ddsketch.store.Bin;
import com.datadoghq.sketch.ddsketch.store.Store;
import com.datadoghq.sketch.ddsketch.store.UnboundedSizeDenseStore;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * DDSketch's buckets, with the exact minimum and maximum. None is ever collapsed, so the counts do not depend on order.
 * A number's bucket comes from its leading bits alone, so it is the same in every JVM, which a logarithm would not ensure.
 */
final class Buckets extends Dense {
    /** The library counts in doubles, which are exact up to here. */
    private static final long MAX_TOTAL = 1L << 53;

    /** By significant bits; shared, so that they stay in the cache. */
    private static final List<BitwiseLinearlyInterpolatedMapping> MAPPINGS = IntStream.rangeClosed(0, 9)
            .mapToObj(BitwiseLinearlyInterpolatedMapping::new)
            .toList();

    private final BitwiseLinearlyInterpolatedMapping mapping;
    private final Side negative;
    private final Side positive;

    /** Held here too, as each further object on the way to a bucket can be a cache miss. */
    private final Store positiveStore;

    /** Numbers from this one to the maximum have their buckets already, and change no extreme. */
    private long leastPositiveItem = Long.MAX_VALUE;

    private long zeros;
    private long total;
    private long leastItem = Long.MAX_VALUE;
    private long greatestItem = Long.MIN_VALUE;

    Buckets(int significantBits) {
        mapping = MAPPINGS.get(significantBits);
        negative = new Side();
        positive = new Side();
        positiveStore = positive.store;
        heapBytes = 4L * OVERHEAD_BYTES;
    }

    private Buckets(Buckets original) {
        mapping = original.mapping;
        negative = new Side(original.negative);
        positive = new Side(original.positive);
        positiveStore = positive.store;
        zeros = original.zeros;
        total = original.total;
        leastItem = original.leastItem;
        greatestItem = original.greatestItem;
        heapBytes = original.heapBytes;
    }

    long total() {
        return total;
    }

    /** The number with a rank from 1 to the total. */
    Estimate atRank(long rank) {
        double minimum = QuantilesKind.toNumber(leastItem);
        double maximum = QuantilesKind.toNumber(greatestItem);
        if (rank == 1 || rank == total) {
            return Estimate.exactly(rank == 1 ? minimum : maximum);
        }
        long negatives = negative.total();
        if (rank > negatives && rank <= negatives + zeros) {
            return Estimate.exactly(0);
        }
        boolean isNegative = rank <= negatives;
        int index = isNegative ? negative.indexAt(negatives + 1 - rank) : positive.indexAt(rank - negatives - zeros);
        double lower = Math.max(minimum, isNegative ? -mapping.upperBound(index) : mapping.lowerBound(index));
        double upper = Math.min(maximum, isNegative ? -mapping.lowerBound(index) : mapping.upperBound(index));
        return new Estimate(lower + (upper - lower) / 2, lower, upper, 1);
    }

    @Override
    void add(long item, long count) {
        addToTotal(count);
        if (item >= leastPositiveItem && item <= greatestItem) {
            positiveStore.add(mapping.index(Double.longBitsToDouble(item)), (double) count);
        } else {
            addAny(item, count);
        }
    }

    @Override
    void addEncoded(ByteReader in) {
        long least = in.readFixedLong();
        long greatest = in.readFixedLong();
        long moreZeros = in.readLong();
        Kind.requireIntact(QuantilesKind.isNumber(least) && QuantilesKind.isNumber(greatest) && least < greatest);
        Kind.requireIntact(moreZeros == 0 || (moreZeros > 0 && moreZeros <= MAX_TOTAL && least <= 0 && greatest >= 0));
        includeInRange(least);
        includeInRange(greatest);
        addToTotal(moreZeros);
        zeros += moreZeros;
        negative.addEncoded(in, -greatest, -least);
        positive.addEncoded(in, least, greatest);
    }

    @Override
    Buckets copy() {
        return new Buckets(this);
    }

    @Override
    void write(ByteWriter out) {
        out.writeFixedLong(leastItem);
        out.writeFixedLong(greatestItem);
        out.writeLong(zeros);
        negative.write(out);
        positive.write(out);
    }

    private void addAny(long item, long count) {
        includeInRange(item);
        if (item > 0) {
            positive.add(indexOf(item), count);
            leastPositiveItem = Math.min(leastPositiveItem, item);
        } else if (item < 0) {
            negative.add(indexOf(item), count);
        } else {
            zeros += count;
        }
    }

    private int indexOf(long item) {
        return mapping.index(Double.longBitsToDouble(Math.abs(item)));
    }

    private void includeInRange(long item) {
        leastItem = Math.min(leastItem, item);
        greatestItem = Math.max(greatestItem, item);
    }

    private void addToTotal(long count) {
        if (count > MAX_TOTAL - total) {
            throw new ArithmeticException("a quantile sketch cannot count more than 2^53 numbers");
        }
        total += count;
    }

    /** The buckets of one sign, by magnitude. */
    private final class Side {
        /** The library's array runs ahead of the range in use by up to this many buckets. */
        private static final int SPARE_BUCKETS = 70;

        private final Store store;
        private int lowest = Integer.MAX_VALUE;
        private int highest = Integer.MIN_VALUE;

        Side() {
            store = new UnboundedSizeDenseStore();
        }

        Side(Side original) {
            store = original.store.copy();
            lowest = original.lowest;
            highest = original.highest;
        }

        void add(int index, long count) {
            if (index < lowest || index > highest) {
                widen(index);
            }
            store.add(index, (double) count);
        }

        long total() {
            return (long) store.getTotalCount();
        }

        int indexAt(long rank) {
            Iterator<Bin> bins = store.getAscendingIterator();
            Bin bin = bins.next();
            for (double seen = bin.getCount(); seen < rank; seen += bin.getCount()) {
                bin = bins.next();
            }
            return bin.getIndex();
        }

        /** Writes a count and a step from the index before for each bucket in use, and then a count of zero. */
        void write(ByteWriter out) {
            int[] previous = {0};
            store.forEach((index, count) -> {
                out.writeLong((long) count);
                out.writeLong((long) index - previous[0]);
                previous[0] = index;
            });
            out.writeLong(0);
        }

        /** Adds buckets whose numbers, negated on the negative side, lie from {@code least} to {@code greatest}. */
        void addEncoded(ByteReader in, long least, long greatest) {
            int first = indexOf(Math.max(least, 1));
            int last = indexOf(greatest);
            long index = 0;
            long count = in.readLong();
            Kind.requireIntact((count != 0) == (greatest > 0));
            for (; count != 0; count = in.readLong()) {
                index += in.readLong();
                Kind.requireIntact(count > 0 && count <= MAX_TOTAL && index >= first && index <= last);
                addToTotal(count);
                add((int) index, count);
                first = (int) index + 1;
            }
            Kind.requireIntact(greatest <= 0 || index == last);
        }

        private void widen(int index) {
            heapBytes -= arrayBytes();
            lowest = Math.min(lowest, index);
            highest = Math.max(highest, index);
            heapBytes += arrayBytes();
        }

        private long arrayBytes() {
            return lowest > highest ? 0 : Double.BYTES * ((long) highest - lowest + SPARE_BUCKETS);
        }
    }
}
