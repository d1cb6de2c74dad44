package dev.tallybird.sketch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tallybird.codec.Codec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/** Compares sketches, summed in random orders, with the answers that plain collections give. */
final class Oracles {
    private Oracles() {}

    static <I, S> S sketch(SketchAggregator<I, S, ?> aggregator, List<I> inputs) {
        var random = new SplittableRandom(inputs.size());
        var parts = new ArrayList<S>();
        for (int from = 0; from < inputs.size(); ) {
            int to = Math.min(inputs.size(), from + 1 + random.nextInt(1 + inputs.size() / 8));
            parts.add(aggregator
                    .semigroup()
                    .sumAll(inputs.subList(from, to).stream()
                            .map(aggregator::prepare)
                            .toList()));
            from = to;
        }
        return Subject.sumAnyhow(aggregator.semigroup(), parts, random);
    }

    static <T> Map<T, Long> counts(List<T> items) {
        return items.stream().collect(Collectors.groupingBy(item -> item, Collectors.counting()));
    }

    static void checkQuantiles(List<Double> numbers, double relativeError) {
        Quantiles sketch = sketch(Sketches.quantiles(relativeError), numbers);
        List<Double> sorted = numbers.stream().sorted().toList();
        assertThat(sketch.count()).isEqualTo(numbers.size());
        for (int percent = 0; percent <= 100; percent++) {
            double exact = sorted.get(Math.max(1, (percent * sorted.size() + 99) / 100) - 1);
            Estimate estimate = sketch.quantile(percent / 100.0);
            boolean mustBeExact = percent % 100 == 0 || new HashSet<>(numbers).size() <= 64;
            assertThat(exact)
                    .as("percentile %d", percent)
                    .isBetween(estimate.lower() - Double.MIN_VALUE, estimate.upper() + Double.MIN_VALUE);
            assertThat(estimate.value()).isCloseTo(exact, within(mustBeExact ? 0 : Math.abs(exact) * relativeError));
            assertThat(estimate.confidence()).isEqualTo(1);
        }
    }

    static <T> void checkCountMin(Codec<T> codec, List<T> items, double error, double confidence) {
        CountMin<T> sketch = sketch(Sketches.countMin(codec, error, confidence), items);
        Map<T, Long> counts = counts(items);
        assertThat(sketch.total()).isEqualTo(items.size());
        int outside = 0;
        for (Map.Entry<T, Long> exact : counts.entrySet()) {
            Estimate estimate = sketch.count(exact.getKey());
            assertThat(estimate.upper()).isGreaterThanOrEqualTo((double) exact.getValue());
            assertThat(estimate.upper() - estimate.lower()).isLessThanOrEqualTo(error * items.size());
            assertThat(estimate.confidence()).isGreaterThanOrEqualTo(confidence);
            outside += estimate.contains((double) exact.getValue()) ? 0 : 1;
        }
        assertThat((double) outside).isLessThanOrEqualTo((1 - confidence) * counts.size());
    }

    static <T> void checkHeavyHitters(Codec<T> codec, List<T> items, double share) {
        var aggregator = Sketches.heavyHitters(codec, share);
        List<HeavyHitters.Hitter<T>> hitters = aggregator.apply(items);
        Map<T, Long> counts = counts(items);
        List<T> heavy = counts.keySet().stream()
                .filter(item -> counts.get(item) >= share * items.size())
                .toList();

        assertThat(heavy).isNotEmpty();
        assertThat(hitters)
                .extracting(HeavyHitters.Hitter::item)
                .containsAll(heavy)
                .doesNotHaveDuplicates();
        assertThat(hitters).extracting(hitter -> -hitter.count().value()).isSorted();
        for (HeavyHitters.Hitter<T> hitter : hitters) {
            double exact = (double) counts.get(hitter.item());
            assertThat(exact)
                    .isBetween(hitter.count().lower(), hitter.count().upper())
                    .isGreaterThan(0.9 * share * items.size());
        }

        var reordered = new ArrayList<>(items);
        reordered.sort(Comparator.comparing(counts::get));
        assertThat(sketch(aggregator, reordered).hitters())
                .as("rare items first")
                .isEqualTo(hitters);
        Collections.reverse(reordered);
        assertThat(aggregator.apply(reordered)).as("rare items last").isEqualTo(hitters);
        List<HeavyHitters<T>> singles = items.stream().map(aggregator::prepare).toList();
        assertThat(Subject.sumAnyhow(aggregator.semigroup(), singles, new SplittableRandom(4))
                        .hitters())
                .isEqualTo(hitters);
    }

    static <T> double jaccard(List<T> left, List<T> right) {
        var both = new HashSet<>(left);
        both.retainAll(new HashSet<>(right));
        var either = new HashSet<>(left);
        either.addAll(right);
        return (double) both.size() / either.size();
    }
}
