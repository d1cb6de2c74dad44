package dev.tallybird.algebra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MonoidsTest {
    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void numbersGiveWhatPlainArithmeticDoes() {
        List<Integer> values = many(each -> each.nextInt(-999, 999));
        int total = values.stream().mapToInt(value -> value).sum();

        assertThat(Monoids.intSum().sumAll(values)).isEqualTo(total);
        assertThat(Aggregator.of(Monoids.longSum())
                        .<Integer>on(Integer::longValue)
                        .apply(values))
                .isEqualTo(total);
        assertThat(Aggregator.of(Monoids.doubleSum())
                        .<Integer>on(value -> value / 4.0)
                        .apply(values))
                .isEqualTo(total / 4.0);
        assertThat(Aggregator.of(Monoids.decimalSum())
                        .<Integer>on(value -> BigDecimal.valueOf(value, 2))
                        .apply(values))
                .isEqualTo(BigDecimal.valueOf(total, 2));
        assertThat(Aggregator.of(Monoids.bigIntegerSum())
                        .<Integer>on(value -> BigInteger.valueOf(value).shiftLeft(70))
                        .apply(values))
                .isEqualTo(BigInteger.valueOf(total).shiftLeft(70));
    }

    @Test
    void wholeNumbersNeverWrap() {
        assertNeverWraps(Monoids.longSum(), Long.MIN_VALUE, Long.MAX_VALUE);
        assertNeverWraps(Monoids.intSum(), Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    @Test
    void andAndOrFollowTheirTruthTables() {
        for (boolean left : new boolean[] {false, true}) {
            for (boolean right : new boolean[] {false, true}) {
                assertThat(Monoids.and().plus(left, right)).isEqualTo(left && right);
                assertThat(Monoids.or().plus(left, right)).isEqualTo(left || right);
            }
        }
    }

    @Test
    void choicesPickWhatPlainCodeDoes() {
        assertChoices(Codecs.longs(), many(SplittableRandom::nextLong));
        assertChoices(Codecs.ints(), many(SplittableRandom::nextInt));
        assertChoices(Codecs.doubles(), many(SplittableRandom::nextGaussian));
        assertChoices(Codecs.doubles(), List.of(0.0, Double.NaN, -0.0, 1.0));
        assertChoices(Codecs.string(), many(BuiltIn::word));
    }

    @Test
    void tiesGoToTheFirstEncoding() {
        List<String> words = List.of("yy", "c", "xx", "a", "zz", "b");

        assertThat(Semigroups.minBy(Codecs.string(), "length", String::length).sumAll(words))
                .isEqualTo("a");
        assertThat(Semigroups.maxBy(Codecs.string(), "length", String::length).sumAll(words))
                .isEqualTo("xx");
    }

    @Test
    void containersHoldWhatPlainCodeCollects() {
        List<List<String>> lists = many(each -> BuiltIn.some(each, BuiltIn::word));
        List<String> words = lists.stream().flatMap(List::stream).toList();
        List<Map<Integer, String>> maps = many(each -> BuiltIn.map(each, BuiltIn::word));
        var joined = new HashMap<Integer, String>();
        maps.forEach(map -> map.forEach((key, word) -> joined.merge(key, word, String::concat)));

        assertThat(Monoids.concatenation().sumAll(words)).isEqualTo(String.join("", words));
        assertThat(Monoids.list(Codecs.string()).sumAll(lists)).isEqualTo(words);
        assertThat(Monoids.set(Codecs.string())
                        .sumAll(lists.stream().map(Set::copyOf).toList()))
                .isEqualTo(new HashSet<>(words));
        assertThat(Monoids.map(Codecs.ints(), Monoids.concatenation()).sumAll(maps))
                .isEqualTo(joined);
        assertThat(Monoids.optional(Monoids.concatenation())
                        .sumAll(List.of(Optional.empty(), Optional.of("a"), Optional.empty(), Optional.of("b"))))
                .contains("ab");
    }

    @Test
    void aKeyThatReachesZeroStays() {
        assertThat(Monoids.map(Codecs.string(), Monoids.longSum()).plus(Map.of("a", 2L), Map.of("a", -2L)))
                .isEqualTo(Map.of("a", 0L));
    }

    @Test
    void keysAreTheSameWhenTheirBytesAre() {
        assertThat(Monoids.set(Codecs.bytes()).plus(Set.of(new byte[] {1}), Set.of(new byte[] {1})))
                .hasSize(1);
        assertThat(Monoids.map(Codecs.decimal(), Monoids.longSum())
                        .plus(Map.of(new BigDecimal("1.0"), 1L), Map.of(new BigDecimal("1.00"), 2L)))
                .isEqualTo(Map.of(BigDecimal.ONE, 3L));
    }

    @Test
    void onlyAMonoidCanSumNothing() {
        assertThat(Monoids.and().sumAll(List.of())).isTrue();
        assertThatThrownBy(() -> Semigroups.min(Codecs.longs()).sumAll(List.of()))
                .isInstanceOf(NoSuchElementException.class)
                .hasMessageContaining("min has no zero");
    }

    @Test
    void aSemigroupThatReturnsNullIsCaught() {
        Accumulator<Long> accumulator =
                Semigroup.of("broken", Codecs.longs(), (older, newer) -> null).newAccumulator();

        assertThatThrownBy(() -> accumulator.add(accumulator.start(1L), 2L)).hasMessage("plus returned null");
    }

    private <T> List<T> many(Function<SplittableRandom, T> generator) {
        return Stream.generate(() -> generator.apply(random)).limit(300).toList();
    }

    private static <T extends Comparable<T>> void assertChoices(Codec<T> codec, List<T> values) {
        assertThat(Semigroups.min(codec).sumAll(values)).isEqualTo(Collections.min(values));
        assertThat(Semigroups.max(codec).sumAll(values)).isEqualTo(Collections.max(values));
        assertThat(Semigroups.first(codec).sumAll(values)).isEqualTo(values.get(0));
        assertThat(Semigroups.last(codec).sumAll(values)).isEqualTo(values.get(values.size() - 1));
    }

    private static <T> void assertNeverWraps(Ring<T> ring, T least, T greatest) {
        Accumulator<T> accumulator = ring.newAccumulator();
        long full = accumulator.start(greatest);
        List<Runnable> overflows = List.of(
                () -> ring.plus(least, least),
                () -> ring.minus(least, ring.one()),
                () -> ring.negate(least),
                () -> ring.times(greatest, greatest),
                () -> accumulator.add(full, ring.one()),
                () -> accumulator.addEncoded(full, new ByteReader(ring.codec().encode(ring.one()))));

        overflows.forEach(overflow -> assertThatThrownBy(overflow::run).isInstanceOf(ArithmeticException.class));
        assertThat(ring.minus(least, least)).isEqualTo(ring.zero());
    }
}
