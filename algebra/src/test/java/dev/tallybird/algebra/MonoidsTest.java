package dev.tallybird.algebra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MonoidsTest {
    private record Subject<T>(Monoid<T> monoid, Function<SplittableRandom, T> generator) {
        @Override
        public String toString() {
            return monoid.id();
        }
    }

    static Stream<Subject<?>> subjects() {
        return Stream.of(
                new Subject<>(Monoids.longSum(), random -> random.nextLong() >> 12),
                // Eighths add without rounding.
                new Subject<>(Monoids.doubleSum(), random -> random.nextInt() / 8.0),
                new Subject<>(Monoids.decimalSum(), random -> BigDecimal.valueOf(random.nextLong(), random.nextInt(9))),
                new Subject<>(Monoids.concatenation(), random -> Integer.toString(random.nextInt(99))));
    }

    @ParameterizedTest
    @MethodSource("subjects")
    <T> void obeysTheLawsItClaims(Subject<T> subject) {
        Monoid<T> monoid = subject.monoid();
        var random = new SplittableRandom(1);
        boolean commuted = true;
        for (int i = 0; i < 500; i++) {
            T first = subject.generator().apply(random);
            T second = subject.generator().apply(random);
            T third = subject.generator().apply(random);
            assertThat(monoid.plus(monoid.plus(first, second), third))
                    .isEqualTo(monoid.plus(first, monoid.plus(second, third)));
            assertThat(monoid.plus(monoid.zero(), first)).isEqualTo(first);
            assertThat(monoid.plus(first, monoid.zero())).isEqualTo(first);
            commuted &= monoid.plus(first, second).equals(monoid.plus(second, first));
        }
        assertThat(monoid.isCommutative()).isEqualTo(commuted);
    }

    @ParameterizedTest
    @MethodSource("subjects")
    <T> void interleavedAccumulationAgreesWithPlus(Subject<T> subject) {
        Codec<T> codec = subject.monoid().codec();
        Accumulator<T> accumulator = subject.monoid().newAccumulator();
        var random = new SplittableRandom(2);
        for (int round = 0; round < 3; round++) {
            var states = new HashMap<Integer, Long>();
            var sums = new HashMap<Integer, T>();
            for (int i = 0; i < 1000; i++) {
                int key = random.nextInt(40);
                T value = subject.generator().apply(random);
                var encoded = new ByteReader(codec.encode(value));
                Long state = states.get(key);
                if (random.nextBoolean()) {
                    states.put(key, state == null ? accumulator.start(value) : accumulator.add(state, value));
                } else {
                    states.put(
                            key,
                            state == null ? accumulator.startEncoded(encoded) : accumulator.addEncoded(state, encoded));
                }
                sums.merge(key, value, subject.monoid()::plus);
            }
            sums.forEach((key, sum) -> {
                var out = new ByteWriter();
                accumulator.write(states.get(key), out);
                assertThat(out.toByteArray()).isEqualTo(codec.encode(sum));
            });
            accumulator.clear();
            assertThat(accumulator.footprint()).isZero();
        }
    }

    @Test
    void aLongSumNeverWraps() {
        Accumulator<Long> accumulator = Monoids.longSum().newAccumulator();
        long full = accumulator.start(Long.MAX_VALUE);

        assertThatThrownBy(() -> Monoids.longSum().plus(Long.MIN_VALUE, -1L)).isInstanceOf(ArithmeticException.class);
        assertThatThrownBy(() -> accumulator.add(full, 1L)).isInstanceOf(ArithmeticException.class);
        assertThatThrownBy(() -> accumulator.addEncoded(
                        full, new ByteReader(Codecs.longs().encode(1L))))
                .isInstanceOf(ArithmeticException.class);
    }

    @Test
    void aSemigroupThatReturnsNullIsCaught() {
        Accumulator<Long> accumulator =
                Semigroup.of("broken", Codecs.longs(), (older, newer) -> null).newAccumulator();

        assertThatThrownBy(() -> accumulator.add(accumulator.start(1L), 2L)).hasMessage("plus returned null");
    }
}
