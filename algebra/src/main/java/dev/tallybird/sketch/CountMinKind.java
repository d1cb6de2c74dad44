package dev.tallybird.sketch;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;

/** Plain count-min. Conservative updates would be tighter, but their counters depend on order. */
final class CountMinKind<T> extends SwitchingKind<T, CountMin<T>, CountMin<T>> {
    private final ItemHasher<T> hasher;
    private final int width;
    private final int depth;

    private CountMinKind(ItemHasher<T> hasher, int width, int depth) {
        // At this limit the listed items take about as many encoded bytes as the counters.
        super(
                "count-min(" + hasher.codec().id() + "," + width + "," + depth + ")",
                Math.max(1, width * depth / 8),
                Sparse.Repeats.COUNTED);
        this.hasher = hasher;
        this.width = width;
        this.depth = depth;
    }

    static <T> CountMinKind<T> of(ItemHasher<T> hasher, double error, double confidence) {
        return new CountMinKind<>(
                hasher, (int) Math.ceil(Math.E / error), (int) Math.ceil(-StrictMath.log1p(-confidence)));
    }

    ItemHasher<T> hasher() {
        return hasher;
    }

    @Override
    public CountMin<T> prepare(T item) {
        return new CountMin<>(this, hasher.hash(item), null);
    }

    @Override
    public CountMin<T> present(CountMin<T> sum) {
        return sum;
    }

    @Override
    CountMin<T> wrap(Summary sum) {
        return new CountMin<>(this, 0, sum);
    }

    @Override
    Dense newDense() {
        return new Counters(width, new long[width * depth], 0);
    }

    static long total(Summary sum) {
        return sum instanceof Sparse hashes ? hashes.total() : ((Counters) sum).total;
    }

    static Estimate estimate(Summary sum, long hash) {
        return sum instanceof Sparse hashes
                ? Estimate.exactly((double) hashes.count(hash))
                : ((Counters) sum).estimate(hash);
    }

    private static final class Counters extends Dense {
        /** Steps a hash to the next row's. Steele and Vigna chose it so that successive steps look independent. */
        private static final long ROW_MULTIPLIER = 0xD1342543DE82EF95L;

        private final int width;
        private final long[] rows;
        private long total;

        Counters(int width, long[] rows, long total) {
            this.width = width;
            this.rows = rows;
            this.total = total;
            heapBytes = OVERHEAD_BYTES + (long) Long.BYTES * rows.length;
        }

        Estimate estimate(long hash) {
            long least = total;
            long rowHash = hash;
            for (int row = 0; row < rows.length; row += width, rowHash *= ROW_MULTIPLIER) {
                least = Math.min(least, rows[row + column(rowHash)]);
            }
            double upper = (double) least;
            double excess = Math.floor(Math.E / width * (double) total);
            int depth = rows.length / width;
            return new Estimate(upper, Math.max(0, upper - excess), upper, -StrictMath.expm1(-depth));
        }

        @Override
        void add(long hash, long count) {
            // No counter can overflow unless the total does.
            total = Math.addExact(total, count);
            long rowHash = hash;
            for (int row = 0; row < rows.length; row += width, rowHash *= ROW_MULTIPLIER) {
                rows[row + column(rowHash)] += count;
            }
        }

        @Override
        void addEncoded(ByteReader in) {
            long more = in.readLong();
            requireIntact(more > 0);
            total = Math.addExact(total, more);
            for (int row = 0; row < rows.length; row += width) {
                long left = more;
                for (int at = row; at < row + width; at++) {
                    long count = in.readLong();
                    requireIntact(count >= 0 && count <= left);
                    rows[at] += count;
                    left -= count;
                }
                requireIntact(left == 0);
            }
        }

        @Override
        Counters copy() {
            return new Counters(width, rows.clone(), total);
        }

        @Override
        void write(ByteWriter out) {
            out.writeLong(total);
            for (long count : rows) {
                out.writeLong(count);
            }
        }

        private int column(long rowHash) {
            return (int) (((rowHash >>> 32) * width) >>> 32);
        }
    }
}
