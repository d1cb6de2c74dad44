package dev.tallybird.sketch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.algebra.Accumulator;
import dev.tallybird.algebra.Monoid;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import java.util.Arrays;
import java.util.NoSuchElementException;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RefusalsTest {
    private static final Codec<String> TEXT = Codecs.string();

    @Test
    void refusesParametersOutOfRange() {
        refused(() -> Sketches.distinctCount(TEXT, 21), "precision must be from 8 to 20, not 21");
        refused(() -> Sketches.quantiles(Double.NaN), "relativeError must be from 0.001 to 0.5, not NaN");
        refused(() -> Sketches.countMin(TEXT, 0, 0.9), "error must be from 0.00001 to 0.5, not 0");
        refused(() -> Sketches.countMin(TEXT, 0.1, 1), "confidence must be from 0.5 to 0.999999, not 1");
        refused(() -> Sketches.heavyHitters(TEXT, 5), "share must be from 0.0001 to 0.5, not 5");
        refused(() -> Sketches.bloomFilter(TEXT, -1, 0.1), "expectedItems must be from 100 to 50000000, not -1");
        refused(() -> Sketches.bloomFilter(TEXT, 100, 1), "falsePositiveRate must be from 0.000001 to 0.5, not 1");
        refused(() -> Sketches.minHash(TEXT, 0), "hashes must be from 16 to 65536, not 0");
        refused(() -> Sketches.quantiles().prepare(1.0).quantile(99), "fraction must be from 0 to 1, not 99");
        refused(() -> new Estimate(3, 1, 2, 1), "the estimate 3.0 lies outside its bounds, 1.0 to 2.0");
        refused(() -> new Estimate(1, 1, 1, 0), "confidence must be above 0 and at most 1, not 0.0");
    }

    @Test
    void refusesWhatIsNoItem() {
        refused(() -> Sketches.quantiles().prepare(Double.NaN), "quantiles need finite numbers, not NaN");
        refused(
                () -> Sketches.quantiles().prepare(Double.NEGATIVE_INFINITY),
                "quantiles need finite numbers, not -Infinity");
        assertThatThrownBy(() -> Sketches.distinctCount(TEXT).prepare(null)).hasMessage("a sketch cannot hold null");
        assertThatThrownBy(() -> Sketches.quantiles().semigroup().zero().median())
                .isInstanceOf(NoSuchElementException.class)
                .hasMessage("an empty sketch has no quantiles");
    }

    @Test
    void refusesToCombineDifferentParameters() {
        refusesToCombine(
                Sketches.distinctCount(TEXT), Sketches.distinctCount(TEXT, 13).prepare("a"));
        refusesToCombine(
                Sketches.distinctCount(TEXT),
                Sketches.distinctCount(Codecs.longs()).prepare(1L));
        refusesToCombine(Sketches.quantiles(), Sketches.quantiles(0.1).prepare(1.0));
        refusesToCombine(
                Sketches.countMin(TEXT), Sketches.countMin(TEXT, 0.001, 0.9).prepare("a"));
        refusesToCombine(
                Sketches.heavyHitters(TEXT, 0.1),
                Sketches.heavyHitters(TEXT, 0.2).prepare("a"));
        refusesToCombine(
                Sketches.bloomFilter(TEXT, 100, 0.1),
                Sketches.bloomFilter(TEXT, 200, 0.1).prepare("a"));
        refusesToCombine(Sketches.minHash(TEXT), Sketches.minHash(TEXT, 64).prepare("a"));
        refused(
                () -> Sketches.minHash(TEXT)
                        .prepare("a")
                        .similarity(Sketches.minHash(TEXT, 64).prepare("a")),
                "cannot combine sketches with different parameters: min-hash(string,256) and min-hash(string,64)");
    }

    @Test
    void refusesCountsThatOverflow() {
        for (int distinct : new int[] {1, 100}) {
            doubleUntilRefused(new Subject<>(Sketches.quantiles(), n -> (double) n, 0), distinct);
            doubleUntilRefused(new Subject<>(Sketches.countMin(Codecs.ints(), 0.1, 0.9), n -> n, 0), distinct);
            doubleUntilRefused(new Subject<>(Sketches.heavyHitters(Codecs.ints(), 0.5), n -> n, 0), distinct);
        }
    }

    @ParameterizedTest
    @MethodSource("dev.tallybird.sketch.Subject#all")
    <I, S> void refusesBytesThatEndEarlyOrAreOfALaterVersion(Subject<I, S> subject) {
        Codec<S> codec = subject.monoid().codec();
        for (int distinct : new int[] {3, 300}) {
            byte[] bytes = subject.bytes(subject.of(IntStream.range(0, distinct)));
            for (int length = 0; length < bytes.length; length++) {
                byte[] cut = Arrays.copyOf(bytes, length);
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> codec.decode(cut))
                        .withMessageStartingWith("cannot read a " + codec.id() + " sketch: ");
            }
            bytes[0] = 2;
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> codec.decode(bytes))
                    .withMessageEndingWith("format version 2, and this release reads only 1");
        }
    }

    @ParameterizedTest
    @MethodSource("dev.tallybird.sketch.Subject#all")
    <I, S> void aChangedByteIsRefusedOrGivesAWorkingSketch(Subject<I, S> subject) {
        var random = new SplittableRandom(3);
        Codec<S> codec = subject.monoid().codec();
        int refusals = 0;
        for (int distinct : new int[] {3, 300}) {
            byte[] intact = subject.bytes(subject.of(IntStream.range(0, distinct)));
            for (int trial = 0; trial < 3000; trial++) {
                byte[] bytes = intact.clone();
                bytes[random.nextInt(bytes.length)] ^= (byte) (1 + random.nextInt(255));
                S sketch;
                try {
                    sketch = codec.decode(bytes);
                } catch (IllegalArgumentException e) {
                    assertThat(e).hasMessageContaining("bytes");
                    refusals++;
                    continue;
                }
                // The description asks the sketch for an answer.
                assertThat(sketch.toString()).startsWith(codec.id());
                assertThat(codec.decode(codec.encode(sketch))).isEqualTo(sketch);
            }
        }
        assertThat(refusals).isPositive();
    }

    private static <I, S> void doubleUntilRefused(Subject<I, S> subject, int distinct) {
        assertThatThrownBy(() -> {
                    S sum = subject.of(IntStream.range(0, distinct));
                    for (int i = 0; i < 63; i++) {
                        sum = subject.monoid().plus(sum, sum);
                    }
                })
                .isInstanceOf(ArithmeticException.class);
    }

    private static <S extends Sketch> void refusesToCombine(SketchAggregator<?, S, ?> aggregator, S other) {
        Monoid<S> monoid = aggregator.semigroup();
        String message =
                "cannot combine sketches with different parameters: " + monoid.id() + " and " + other.kind.id();
        Accumulator<S> accumulator = monoid.newAccumulator();
        refused(() -> monoid.plus(monoid.zero(), other), message);
        refused(() -> monoid.plus(other, monoid.zero()), message);
        refused(() -> accumulator.start(other), message);
        refused(() -> accumulator.add(accumulator.start(monoid.zero()), other), message);
        refused(() -> monoid.codec().encode(other), message);

        var bytes = new ByteWriter();
        other.kind.writeSketch(other, bytes);
        refused(
                () -> monoid.codec().decode(bytes.toByteArray()),
                "cannot read a " + monoid.id()
                        + " sketch: the bytes are of another kind of sketch, or have other parameters");
    }

    private static void refused(Supplier<?> call, String message) {
        assertThatIllegalArgumentException().isThrownBy(call::get).withMessage(message);
    }
}
