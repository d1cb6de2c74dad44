package dev.tallybird.algebra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AggregatorsTest {
    private record Hit(String client, long size, long time) {}

    private record Stats(long hits, int visitors, double meanSize) {}

    private record Range(long least, long greatest, long total, long large) {}

    private record Wide(long hits, Stats stats, long total, List<Long> largest, String firstClient) {}

    private final SplittableRandom random = new SplittableRandom(1);
    private final List<Hit> hits = Stream.generate(
                    () -> new Hit("c" + random.nextInt(90), random.nextLong(40), random.nextLong(-5000, 5000)))
            .limit(400)
            .toList();
    private final LongSummaryStatistics sizes =
            hits.stream().mapToLong(Hit::size).summaryStatistics();

    @Test
    void answersSideBySide() throws Exception {
        var range = Aggregators.into(
                        Range::new,
                        Aggregators.min(Codecs.longs()),
                        Aggregators.max(Codecs.longs()),
                        Aggregators.sum(),
                        Aggregators.countIf((Long size) -> size > 30))
                .on(Hit::size);

        assertThat(Copies.carried(stats()).apply(hits)).isEqualTo(plainStats());
        assertThat(Copies.carried(range).apply(hits))
                .isEqualTo(new Range(
                        sizes.getMin(),
                        sizes.getMax(),
                        sizes.getSum(),
                        hits.stream().filter(hit -> hit.size() > 30).count()));
        assertThat(stats().apply(List.of())).isEqualTo(new Stats(0, 0, Double.NaN));
    }

    @Test
    void anySplitMergesToTheSameBytes() throws Exception {
        Aggregator<Hit, Sums, Stats> stats = stats();
        Semigroup<Sums> semigroup = stats.semigroup();
        List<Sums> prepared = hits.stream().map(stats::prepare).toList();
        for (int split = 0; split <= hits.size(); split += 40) {
            Sums stored =
                    semigroup.codec().decode(semigroup.codec().encode(semigroup.sumAll(prepared.subList(0, split))));
            Sums merged =
                    semigroup.plus(stored, Copies.carried(semigroup.sumAll(prepared.subList(split, hits.size()))));

            assertThat(semigroup.codec().encode(merged))
                    .isEqualTo(semigroup.codec().encode(semigroup.sumAll(prepared)));
            assertThat(stats.present(merged)).isEqualTo(plainStats());
        }
    }

    @Test
    void fillsARecordOfAnyWidth() throws Exception {
        var wide = Aggregators.into(
                Wide.class,
                Aggregators.count(),
                stats(),
                Aggregators.sum().on(Hit::size),
                Aggregators.largest(20, Codecs.longs()).on(Hit::size),
                Aggregator.of(Semigroups.first(Codecs.string())).on(Hit::client));
        List<Long> largest = hits.stream()
                .map(Hit::size)
                .sorted(Comparator.reverseOrder())
                .limit(20)
                .toList();

        assertThat(Copies.carried(wide).apply(hits))
                .isEqualTo(new Wide(
                        hits.size(),
                        plainStats(),
                        sizes.getSum(),
                        largest,
                        hits.get(0).client()));
        assertThat(wide.semigroup().isCommutative()).isFalse();
    }

    @Test
    void namesWhatDoesNotFitTheRecord() {
        assertThatThrownBy(() -> Aggregators.into(Stats.class, Aggregators.count()))
                .hasMessage("Stats has 3 components, but was given 1 parts");
        assertThatThrownBy(() -> Aggregators.into(
                                Stats.class, Aggregators.count(), Aggregators.count(), Aggregators.count())
                        .apply(hits))
                .hasMessage("Stats.visitors has the type int, but its answer is a java.lang.Long");
    }

    @Test
    void topValuesBreakTiesWhateverTheOrder() {
        Codec<Hit> codec = Codecs.record(Hit.class);
        Comparator<Hit> bySize = Comparator.comparingLong(Hit::size);
        Comparator<Hit> byFields = Comparator.comparing(Hit::client).thenComparingLong(Hit::time);
        var shuffled = new ArrayList<>(hits);
        Collections.shuffle(shuffled, new Random(1));

        assertThat(Aggregators.largestBy(15, codec, "size", Hit::size).apply(shuffled))
                .isEqualTo(hits.stream()
                        .sorted(bySize.reversed().thenComparing(byFields))
                        .limit(15)
                        .toList());
        assertThat(Aggregators.smallestBy(15, codec, "size", Hit::size).apply(shuffled))
                .isEqualTo(hits.stream()
                        .sorted(bySize.thenComparing(byFields))
                        .limit(15)
                        .toList());
        assertThat(Aggregators.smallest(3, Codecs.ints()).apply(List.of(5, 1, 9, 1, 7)))
                .containsExactly(1, 1, 5);
        assertThatThrownBy(() -> Aggregators.largest(0, Codecs.ints()))
                .hasMessage("largest(0) must keep at least 1 value");
    }

    @Test
    void momentsMatchExactArithmeticEvenFarFromZero() {
        // Sums of raw powers would lose every digit of the spread here.
        List<Double> values = Stream.generate(() -> 1e9 + random.nextExponential())
                .limit(2000)
                .toList();
        BigDecimal exactMean = values.stream()
                .map(BigDecimal::new)
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .divide(BigDecimal.valueOf(2000));
        double variance = centralMoment(values, exactMean, 2);
        var aggregator = Aggregators.moments();
        Moments merged = aggregator
                .semigroup()
                .plus(aggregator.apply(values.subList(0, 700)), aggregator.apply(values.subList(700, 2000)));

        for (Moments moments : List.of(aggregator.apply(values), merged)) {
            assertThat(moments.count()).isEqualTo(2000);
            assertThat(moments.mean()).isCloseTo(exactMean.doubleValue(), within(1e-5));
            assertThat(moments.variance()).isCloseTo(variance, within(1e-5));
            assertThat(moments.sampleVariance()).isCloseTo(variance * 2000 / 1999, within(1e-5));
            assertThat(moments.skewness())
                    .isCloseTo(centralMoment(values, exactMean, 3) / Math.pow(variance, 1.5), within(1e-4));
            assertThat(moments.kurtosis())
                    .isCloseTo(centralMoment(values, exactMean, 4) / (variance * variance) - 3, within(1e-4));
        }
    }

    @Test
    void undefinedStatisticsAreNaN() {
        Moments none = Aggregators.moments().apply(List.of());
        Moments constant = Aggregators.moments().apply(List.of(0.1, 0.1, 0.1));

        assertThat(List.of(
                        none.mean(),
                        none.variance(),
                        none.sampleVariance(),
                        Moments.of(1).sampleVariance(),
                        constant.skewness(),
                        constant.kurtosis()))
                .containsOnly(Double.NaN);
        assertThat(constant.variance()).isZero();
    }

    @Test
    void aDecayedTotalWeighsEachAmountByItsAge() throws Exception {
        var decayed = Aggregators.decayed(Duration.ofSeconds(2), Hit::time, Hit::size);
        double expected = hits.stream()
                .mapToDouble(hit -> (double) hit.size() * Math.exp(Math.log(2) * (double) (hit.time() - 6000) / 2000))
                .sum();
        Decayed total = Copies.carried(Copies.carried(decayed).apply(hits));

        assertThat(total.valueAt(6000)).isCloseTo(expected, within(1e-8));
        assertThat(total.time())
                .isEqualTo(hits.stream().mapToLong(Hit::time).max().orElseThrow());
        assertThat(total.valueAt(0)).isEqualTo(total.value());
    }

    @Test
    void differentHalfLivesNeverMix() {
        Semigroup<Decayed> hourly =
                Aggregators.decayed(Duration.ofHours(1), Hit::time, Hit::size).semigroup();
        Decayed other = Decayed.of(1, 0, Duration.ofSeconds(1));

        assertThatThrownBy(() -> hourly.plus(Decayed.of(1, 0, Duration.ofHours(1)), other))
                .hasMessageContaining("half-life is 1000 ms");
        assertThatThrownBy(() -> hourly.sumAll(List.of(other))).hasMessageContaining("half-life is 1000 ms");
        assertThatThrownBy(() -> hourly.codec().encode(other)).hasMessageContaining("half-life is 1000 ms");
        assertThatThrownBy(() -> Aggregators.decayed(Duration.ZERO, Hit::time, Hit::size))
                .hasMessageContaining("at least 1 ms");
    }

    private static Aggregator<Hit, Sums, Stats> stats() {
        var visitors = Aggregators.distinctSet(Codecs.string()).andThen(Set::size);
        return Aggregators.into(
                Stats::new,
                Aggregators.count(),
                visitors.on(Hit::client),
                Aggregators.average().on(Hit::size));
    }

    private Stats plainStats() {
        return new Stats(
                hits.size(), (int) hits.stream().map(Hit::client).distinct().count(), sizes.getAverage());
    }

    private static double centralMoment(List<Double> values, BigDecimal mean, int power) {
        return values.stream()
                        .map(value -> new BigDecimal(value).subtract(mean).pow(power))
                        .reduce(BigDecimal.ZERO, BigDecimal::add)
                        .doubleValue()
                / values.size();
    }
}
