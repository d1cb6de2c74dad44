package dev.tallybird.algebra;

import static dev.tallybird.algebra.LawsTest.assertBreaks;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class AccumulatorLawsTest {
    @Test
    void catchesChangesToValues() {
        Semigroup<byte[]> inPlace = Semigroup.of("in-place", Codecs.bytes(), (older, newer) -> {
            older[0] += newer[0];
            return older;
        });
        assertThatThrownBy(Laws.of(inPlace, AccumulatorLawsTest::oneByte)::check)
                .hasMessageContaining("plus changes no operand");
        assertThatThrownBy(Laws.of(new Bytes(false), AccumulatorLawsTest::oneByte)::check)
                .hasMessageContaining("changes no value passed in");
        assertThatThrownBy(Laws.of(new Bytes(true), AccumulatorLawsTest::oneByte)::check)
                .hasMessageContaining("changes no value it returned");
    }

    @Test
    void catchesBrokenAccumulators() {
        assertBreaks(
                new LongRing() {
                    @Override
                    public long start(Long value) {
                        return 0;
                    }
                },
                "agrees with plus");
        assertBreaks(
                new LongRing() {
                    @Override
                    public long add(long state, Long newer) {
                        return state;
                    }
                },
                "agrees with plus");
        assertBreaks(
                new LongRing() {
                    @Override
                    public long startEncoded(ByteReader value) {
                        return -value.readLong();
                    }
                },
                "agrees with plus");
        assertBreaks(
                new LongRing() {
                    @Override
                    public long addEncoded(long state, ByteReader newer) {
                        return newer.readLong();
                    }
                },
                "agrees with plus");
        assertBreaks(
                new LongRing() {
                    @Override
                    public long addEncoded(long state, ByteReader newer) {
                        return state;
                    }
                },
                "addEncoded reads one value");
        assertBreaks(
                new LongRing() {
                    @Override
                    public void write(long state, ByteWriter out) {
                        out.writeFixedLong(state);
                    }
                },
                "writes what the codec would");
        assertBreaks(
                new LongRing() {
                    @Override
                    public long footprint() {
                        return 8;
                    }
                },
                "a cleared accumulator");
        assertBreaks(
                new LongRing() {
                    @Override
                    public Long sumAll(Iterable<? extends Long> values) {
                        return 0L;
                    }
                },
                "sumAll agrees");
    }

    @Test
    void catchesAnAccumulatorThatOnlyFailsWhenSharedOrReused() {
        assertBreaks(
                new LongRing() {
                    private long onlySum;

                    @Override
                    public long start(Long value) {
                        onlySum = value;
                        return 0;
                    }

                    @Override
                    public long add(long state, Long newer) {
                        onlySum += newer;
                        return 0;
                    }

                    @Override
                    public Long get(long state) {
                        return onlySum;
                    }
                },
                "agrees with plus");
        assertBreaks(
                new LongRing() {
                    private long residue;

                    @Override
                    public long start(Long value) {
                        return value + residue;
                    }

                    @Override
                    public void clear() {
                        residue = 1;
                    }
                },
                "agrees with plus");
    }

    private static byte[] oneByte(SplittableRandom random) {
        return new byte[] {(byte) random.nextInt(1, 99)};
    }

    /** Sums in an array that it shares either with the first value, or with those it returns. */
    private record Bytes(boolean copiesInput, List<byte[]> sums) implements Semigroup<byte[]>, Accumulator<byte[]> {
        Bytes(boolean copiesInput) {
            this(copiesInput, new ArrayList<>());
        }

        @Override
        public String id() {
            return "bytes";
        }

        @Override
        public Codec<byte[]> codec() {
            return Codecs.bytes();
        }

        @Override
        public byte[] plus(byte[] older, byte[] newer) {
            return new byte[] {(byte) (older[0] + newer[0])};
        }

        @Override
        public Accumulator<byte[]> newAccumulator() {
            return this;
        }

        @Override
        public long start(byte[] value) {
            sums.add(copiesInput ? value.clone() : value);
            return sums.size() - 1L;
        }

        @Override
        public long add(long state, byte[] newer) {
            sums.get((int) state)[0] += newer[0];
            return state;
        }

        @Override
        public long startEncoded(ByteReader value) {
            return start(codec().read(value));
        }

        @Override
        public long addEncoded(long state, ByteReader newer) {
            return add(state, codec().read(newer));
        }

        @Override
        public byte[] get(long state) {
            return copiesInput ? sums.get((int) state) : sums.get((int) state).clone();
        }

        @Override
        public void write(long state, ByteWriter out) {
            codec().write(get(state), out);
        }
    }
}
