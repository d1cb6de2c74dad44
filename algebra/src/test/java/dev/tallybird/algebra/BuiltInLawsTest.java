package dev.tallybird.algebra;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.codec.ByteWriter;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BuiltInLawsTest {
    static Stream<BuiltIn<?>> builtIns() {
        return BuiltIn.all();
    }

    @ParameterizedTest
    @MethodSource("builtIns")
    <T> void obeysTheLaws(BuiltIn<T> subject) {
        Laws.of(subject.semigroup(), subject.generator())
                .comparingWith(subject.same())
                .withTrials(500)
                .check();
    }

    @ParameterizedTest
    @MethodSource("builtIns")
    <T> void worksAfterSerialization(BuiltIn<T> subject) throws Exception {
        Semigroup<T> copy = Copies.carried(subject.semigroup());

        assertThat(copy.id()).isEqualTo(subject.semigroup().id());
        Laws.of(copy, subject.generator())
                .comparingWith(subject.same())
                .withSeed(1)
                .withTrials(20)
                .check();
    }

    @ParameterizedTest
    @MethodSource("builtIns")
    <T> void claimsToCommuteWheneverItDoes(BuiltIn<T> subject) {
        Semigroup<T> semigroup = subject.semigroup();
        var random = new SplittableRandom(2);
        boolean commuted = true;
        for (int i = 0; i < 500; i++) {
            T first = subject.generator().apply(random);
            T second = subject.generator().apply(random);
            commuted &= subject.same().test(semigroup.plus(first, second), semigroup.plus(second, first));
        }
        assertThat(semigroup.isCommutative()).isEqualTo(commuted);
    }

    @ParameterizedTest
    @MethodSource("builtIns")
    <T> void countsWhatItHoldsInItsFootprint(BuiltIn<T> subject) {
        Accumulator<T> accumulator = subject.semigroup().newAccumulator();
        var random = new SplittableRandom(3);
        var encoded = new ByteWriter();
        int sums = 200;
        for (int sum = 0; sum < sums; sum++) {
            long state = accumulator.start(subject.generator().apply(random));
            for (int i = 0; i < 100; i++) {
                state = accumulator.add(state, subject.generator().apply(random));
            }
            accumulator.write(state, encoded);
        }
        // A state alone holds up to nine encoded bytes.
        assertThat(accumulator.footprint()).isBetween(encoded.size() - 9L * sums, 40L * encoded.size() + 100L * sums);
    }
}
