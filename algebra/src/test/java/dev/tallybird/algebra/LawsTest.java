package dev.tallybird.algebra;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each law must be able to fail, so each gets a subject that breaks it. */
class LawsTest {
    private static final Codec<Long> LONGS = Codecs.longs();

    @Test
    void reportsARepeatableCounterexample() {
        Laws<Long> laws = Laws.ofSamples(Semigroup.of("minus", LONGS, (older, newer) -> older - newer), List.of(1L))
                .withSeed(7);

        assertThatThrownBy(laws::check)
                .isInstanceOf(AssertionError.class)
                .hasMessage(
                        "minus breaks a law: associativity, (a + b) + c = a + (b + c): -1 differs from 1, given [1, 1, 1] (seed 7)");
    }

    @Test
    void checksCommutativityOnlyWhenClaimed() {
        lawsOf(Semigroup.of("last", LONGS, (older, newer) -> newer)).check();
        assertBreaks(Semigroup.commutative("last", LONGS, (older, newer) -> newer), "commutativity");
    }

    @Test
    void catchesBrokenMonoidsGroupsAndRings() {
        lawsOf(new LongRing()).check();
        assertBreaks(
                new LongRing() {
                    @Override
                    public Long zero() {
                        return 1L;
                    }
                },
                "identity, zero + a");
        assertBreaks(
                new LongRing() {
                    @Override
                    public Long plus(Long older, Long newer) {
                        return newer;
                    }

                    @Override
                    public boolean isCommutative() {
                        return false;
                    }
                },
                "identity, a + zero");
        assertBreaks(
                new LongRing() {
                    @Override
                    public Long negate(Long value) {
                        return value;
                    }
                },
                "inverse");
        assertBreaks(
                new LongRing() {
                    @Override
                    public Long minus(Long left, Long right) {
                        return right - left;
                    }
                },
                "subtraction");
        assertBreaks(
                new LongRing() {
                    @Override
                    public Long one() {
                        return 2L;
                    }
                },
                "unit, one * a");
        assertBreaks(
                new LongRing() {
                    @Override
                    public Long times(Long left, Long right) {
                        return right;
                    }
                },
                "unit, a * one");
        assertBreaks(
                new LongRing() {
                    @Override
                    public Long times(Long left, Long right) {
                        return left + right - 1;
                    }
                },
                "distributivity, a * (b + c)");
        assertBreaks(
                new LongRing() {
                    @Override
                    public Long times(Long left, Long right) {
                        return left * left * left * right / Math.max(1, right == 1 ? left * left : 1);
                    }
                },
                "distributivity, (a + b) * c");
    }

    @Test
    void catchesAMultiplicationThatIsNotAssociative() {
        // The span of 1, x and y over the two-element field, where x * x = y, x * y = 1 and the other products are 0.
        long[][] table = {{1, 2, 4}, {2, 4, 1}, {4, 0, 0}};
        Ring<Long> ring = new LongRing() {
            @Override
            public Long plus(Long older, Long newer) {
                return older ^ newer;
            }

            @Override
            public Long negate(Long value) {
                return value;
            }

            @Override
            public Long times(Long left, Long right) {
                return IntStream.range(0, 9)
                        .mapToLong(i -> (left >> (i / 3) & 1) * (right >> (i % 3) & 1) * table[i / 3][i % 3])
                        .reduce(0, (a, b) -> a ^ b);
            }
        };

        assertThatThrownBy(Laws.of(ring, random -> random.nextLong(8))::check)
                .hasMessageContaining("associativity, (a * b) * c");
    }

    @Test
    void catchesBrokenCodecs() {
        assertBreaks(reading(in -> in.readLong() / 2), "codec round trip");
        assertBreaks(
                reading(in -> {
                    long value = in.readLong();
                    in.skip(in.remaining());
                    return value;
                }),
                "the codec delimits itself");
        assertBreaks(reading(in -> (long) in.skip(100)), "the codec delimits itself");
    }

    @Test
    void usesTheEquivalenceItIsGiven() {
        Laws<BigDecimal> laws = Laws.ofSamples(Monoids.decimalSum(), List.of(new BigDecimal("1.50"), BigDecimal.TEN));

        assertThatThrownBy(laws::check).hasMessageContaining("codec round trip");
        laws.comparingBytes().check();
    }

    @Test
    void refusesToCheckNothing() {
        assertThatThrownBy(() -> Laws.ofSamples(Monoids.longSum(), List.of()))
                .hasMessageContaining("at least one sample");
        assertThatThrownBy(() -> lawsOf(Monoids.longSum()).withTrials(0)).hasMessageContaining("at least 1");
    }

    private static Laws<Long> lawsOf(Semigroup<Long> semigroup) {
        return Laws.of(semigroup, random -> random.nextLong(2, 1000));
    }

    static void assertBreaks(Semigroup<Long> semigroup, String law) {
        assertThatThrownBy(lawsOf(semigroup)::check)
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(law);
    }

    private static Semigroup<Long> reading(Function<ByteReader, Long> reader) {
        return Semigroup.of(
                "sum",
                new Codec<>() {
                    @Override
                    public String id() {
                        return "misread";
                    }

                    @Override
                    public void write(Long value, ByteWriter out) {
                        out.writeLong(value);
                    }

                    @Override
                    public Long read(ByteReader in) {
                        return reader.apply(in);
                    }
                },
                Long::sum);
    }
}
