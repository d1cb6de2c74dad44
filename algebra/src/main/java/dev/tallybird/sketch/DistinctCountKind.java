package dev.tallybird.sketch;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;

/** Distinct counts on UltraLogLog, whose registers depend only on the set of hashes. */
final class DistinctCountKind<T> extends SwitchingKind<T, DistinctCount, Estimate> {
    private final ItemHasher<T> hasher;
    private final int precision;

    DistinctCountKind(ItemHasher<T> hasher, int precision) {
        // At this limit the table of hashes takes as much heap as the registers.
        super(
                "distinct-count(" + hasher.codec().id() + "," + precision + ")",
                1 << (precision - 4),
                Sparse.Repeats.IGNORED);
        this.hasher = hasher;
        this.precision = precision;
    }

    @Override
    public DistinctCount prepare(T item) {
        return new DistinctCount(this, hasher.hash(item), null);
    }

    @Override
    public Estimate present(DistinctCount sum) {
        return sum.estimate();
    }

    @Override
    DistinctCount wrap(Summary sum) {
        return new DistinctCount(this, 0, sum);
    }

    @Override
    Dense newDense() {
        return new Registers(UltraLogLog.create(precision));
    }

    static final class Registers extends Dense {
        /** The default estimator's relative standard error, times the root of the number of registers. */
        private static final double STANDARD_ERROR = 0.7823;

        /** 2.58 would give 99% if errors were exactly normal. The rest allows for their skew. */
        private static final double STANDARD_ERRORS_ALLOWED = 2.7;

        private static final double CONFIDENCE = 0.99;

        private final UltraLogLog registers;

        private Registers(UltraLogLog registers) {
            this.registers = registers;
            heapBytes = OVERHEAD_BYTES + (long) registers.getState().length;
        }

        Estimate estimate(int least) {
            double value = registers.getDistinctCountEstimate();
            double error = STANDARD_ERRORS_ALLOWED * STANDARD_ERROR / Math.sqrt(registers.getState().length);
            return new Estimate(
                    Math.max(least, Math.rint(value)),
                    Math.max(least, Math.floor(value / (1 + error))),
                    Math.max(least, Math.ceil(value / (1 - error))),
                    CONFIDENCE);
        }

        @Override
        void add(long hash, long count) {
            registers.add(hash);
        }

        @Override
        void addEncoded(ByteReader in) {
            byte[] state = in.readBytes(registers.getState().length);
            int first = 4 * registers.getP();
            for (byte register : state) {
                // A register is four times a rank from precision - 1 up, plus a bit for each of the two ranks below.
                int above = (register & 0xFF) - first;
                requireIntact(above >= 4 || register == 0 || above == -4 || above == 0 || above == 2);
            }
            registers.add(UltraLogLog.wrap(state));
        }

        @Override
        Registers copy() {
            return new Registers(registers.copy());
        }

        @Override
        void write(ByteWriter out) {
            out.writeBytes(registers.getState());
        }
    }
}
