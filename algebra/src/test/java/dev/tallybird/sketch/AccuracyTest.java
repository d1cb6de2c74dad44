package dev.tallybird.sketch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tallybird.codec.Codecs;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Errors on seeded data. Where a bound holds with some confidence, the misses are counted over many trials. */
class AccuracyTest {
    private final SplittableRandom random = new SplittableRandom(5);

    @Test
    void fewDistinctItemsAreCountedExactly() {
        var distinct = Sketches.distinctCount(Codecs.longs());
        for (int size : new int[] {0, 1, 2, 255, 256}) {
            assertThat(distinct.apply(LongStream.range(0, 2L * size)
                            .map(n -> n / 2)
                            .boxed()
                            .toList()))
                    .isEqualTo(Estimate.exactly(size));
        }
        assertThat(distinct.apply(LongStream.range(0, 257).boxed().toList()).lower())
                .isEqualTo(257);
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 12})
    void distinctCountsMissTheirBoundsOnceInAHundredAtMost(int precision) {
        var distinct = Sketches.distinctCount(Codecs.longs(), precision);
        int trials = 1500;
        int misses = 0;
        for (int trial = 0; trial < trials; trial++) {
            int size = (1 << precision) / 16 + 1 + random.nextInt(1 << (precision + 3) >> random.nextInt(6));
            long first = random.nextLong(1L << 60);
            Estimate estimate =
                    distinct.apply(LongStream.range(first, first + size).boxed().toList());
            misses += estimate.contains(size) ? 0 : 1;
            assertThat(estimate.upper() - estimate.lower())
                    .isLessThan(2 + estimate.value() * (precision == 12 ? 0.068 : 0.28));
        }
        assertThat(misses).isLessThanOrEqualTo(trials / 100);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.001, 0.01, 0.0625, 0.5})
    void quantilesAreWithinTheirRelativeError(double error) {
        for (int size : new int[] {1, 2, 64, 65, 100, 5000}) {
            Oracles.checkQuantiles(
                    random.doubles(size).map(x -> Math.exp(40 * x - 20)).boxed().toList(), error);
            Oracles.checkQuantiles(random.doubles(size, -1000, 1000).boxed().toList(), error);
            Oracles.checkQuantiles(random.doubles(size, -9, -1).boxed().toList(), error);
            Oracles.checkQuantiles(
                    random.ints(size, -200, 300)
                            .mapToObj(n -> (double) Math.max(0, n))
                            .toList(),
                    error);
        }
    }

    @Test
    void quantilesTakeTheWholeRangeOfDoubles() {
        var numbers = new ArrayList<>(random.doubles(90).boxed().toList());
        for (double extreme :
                new double[] {Double.MAX_VALUE, Math.nextDown(Double.MAX_VALUE), 1e300, Double.MIN_NORMAL, 0}) {
            numbers.addAll(List.of(extreme, -extreme));
        }
        Oracles.checkQuantiles(numbers, 0.01);
        assertThat(Sketches.quantiles().prepare(-0.0))
                .isEqualTo(Sketches.quantiles().prepare(0.0));

        // Subnormal numbers have fewer bits than the buckets, so only the bounds hold.
        Quantiles tiny = Sketches.quantiles()
                .apply(IntStream.rangeClosed(1, 100)
                        .mapToObj(n -> n * Double.MIN_VALUE)
                        .toList());
        assertThat(tiny.median().contains(50 * Double.MIN_VALUE)).isTrue();
    }

    @Test
    void countMinIsWithinItsBounds() {
        List<Integer> items = zipf(100_000);
        Oracles.checkCountMin(Codecs.ints(), items, 0.001, 0.999);
        Oracles.checkCountMin(Codecs.ints(), items, 0.02, 0.9);

        CountMin<String> few = Sketches.countMin(Codecs.string()).apply(List.of("a", "b", "a"));
        assertThat(List.of(few.count("a"), few.count("c"))).containsExactly(Estimate.exactly(2), Estimate.exactly(0));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.005, 0.03})
    void heavyHittersAreFoundInAnyOrder(double share) {
        Oracles.checkHeavyHitters(Codecs.ints(), zipf(20_000), share);
    }

    @Test
    void anItemWithExactlyTheShareSurvivesAFloodOfOthers() {
        List<Integer> items = IntStream.range(0, 20_000)
                .map(n -> n % 16 == 0 ? -1 : n)
                .boxed()
                .toList();
        Oracles.checkHeavyHitters(Codecs.ints(), items, 0.0625);
    }

    @Test
    void heavyHittersWithEqualCountsAreInTheOrderOfTheirBytes() {
        HeavyHitters<String> sketch = Oracles.sketch(
                Sketches.heavyHitters(Codecs.string(), 0.25), List.of("c", "z", "b", "z", "c", "b", "z", "a"));

        assertThat(sketch.hitters()).extracting(HeavyHitters.Hitter::item).containsExactly("z", "b", "c");
        assertThat(sketch.counts().count("a")).isEqualTo(Estimate.exactly(1));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.3, 0.01, 0.001})
    void bloomFiltersPassAllMembersAndFewOthers(double rate) {
        var bloom = Sketches.bloomFilter(Codecs.longs(), 20_000, rate);
        List<Long> members = LongStream.range(0, 20_000).boxed().toList();
        BloomFilter<Long> filter = Oracles.sketch(bloom, members);
        double passed = (double) LongStream.range(-500_000, 0)
                        .filter(filter::mightContain)
                        .count()
                / 500_000;

        assertThat(members).allMatch(filter::mightContain);
        assertThat(filter.falsePositiveRate()).isCloseTo(rate, within(rate / 20));
        assertThat(passed).isCloseTo(filter.falsePositiveRate(), within(4 * Math.sqrt(rate / 500_000)));

        BloomFilter<Long> few = bloom.apply(members.subList(0, 10));
        assertThat(members.stream().filter(few::mightContain)).isEqualTo(members.subList(0, 10));
        assertThat(few.falsePositiveRate()).isZero();
    }

    @Test
    void anOverfilledBloomFilterSaysSo() {
        var bloom = Sketches.bloomFilter(Codecs.ints(), 100, 0.01);
        assertThat(bloom.apply(IntStream.range(0, 10_000).boxed().toList()).falsePositiveRate())
                .isEqualTo(1);
    }

    @Test
    void similaritiesMissTheirBoundsOnceInAHundredAtMost() {
        var minHash = Sketches.minHash(Codecs.ints());
        int misses = 0;
        for (int trial = 0; trial < 400; trial++) {
            int first = random.nextInt(1 << 30);
            int second = first + random.nextInt(300);
            List<Integer> left = IntStream.range(first, first + 1 + random.nextInt(900))
                    .boxed()
                    .toList();
            List<Integer> right = IntStream.range(second, second + 1 + random.nextInt(900))
                    .boxed()
                    .toList();
            Estimate estimate = minHash.apply(left).similarity(minHash.apply(right));
            if (left.size() <= 256 && right.size() <= 256) {
                assertThat(estimate).isEqualTo(Estimate.exactly(Oracles.jaccard(left, right)));
            }
            assertThat(estimate.upper() - estimate.lower()).isLessThan(0.22);
            misses += estimate.contains(Oracles.jaccard(left, right)) ? 0 : 1;
        }
        assertThat(misses).isLessThanOrEqualTo(4);
        assertThat(minHash.apply(List.of()).similarity(minHash.apply(List.of())))
                .isEqualTo(Estimate.exactly(1));
    }

    @Test
    void bitmapsAgreeWithSets() {
        for (int trial = 0; trial < 200; trial++) {
            List<Integer> left = members();
            List<Integer> right = members();
            Bitmap first = Oracles.sketch(Sketches.bitmap(), left);
            Bitmap second = Oracles.sketch(Sketches.bitmap(), right);
            Set<Integer> inLeft = new TreeSet<>(left);
            Set<Integer> inRight = new TreeSet<>(right);

            assertThat(first.stream().boxed().toList()).isEqualTo(List.copyOf(inLeft));
            assertThat(first.size()).isEqualTo(inLeft.size());
            assertThat(right).allMatch(member -> first.contains(member) == inLeft.contains(member));
            assertThat(first.intersection(second))
                    .isEqualTo(Sketches.bitmap()
                            .apply(left.stream().filter(inRight::contains).toList()));
            assertThat(first.difference(second))
                    .isEqualTo(Sketches.bitmap()
                            .apply(left.stream()
                                    .filter(n -> !inRight.contains(n))
                                    .toList()));
        }
    }

    private List<Integer> members() {
        int shift = random.nextInt(30);
        return random.ints(1 + random.nextInt(1 << random.nextInt(13)))
                .mapToObj(n -> n >> shift)
                .toList();
    }

    private List<Integer> zipf(int size) {
        return random.doubles(size).mapToObj(x -> (int) Math.pow(1e6, x)).toList();
    }
}
