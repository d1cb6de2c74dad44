package dev.tallybird.sketch;

import dev.tallybird.algebra.Accumulator;
import dev.tallybird.algebra.Monoid;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.Codecs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A sketch under test, with a way to make its inputs from numbers.
 *
 * @param sparseLimit the most distinct items that the documentation says it lists
 */
record Subject<I, S>(SketchAggregator<I, S, ?> aggregator, IntFunction<I> input, int sparseLimit) {
    /** Every sketch whose bytes depend on no order, with parameters that make it turn dense early. */
    static List<Subject<?, ?>> canonical() {
        return List.of(
                new Subject<>(Sketches.distinctCount(Codecs.string(), 8), n -> "item" + n, 16),
                new Subject<>(Sketches.quantiles(), n -> n % 7 == 0 ? -1.5 * n : (double) n * n, 64),
                new Subject<>(Sketches.countMin(Codecs.longs(), 0.05, 0.95), n -> (long) n, 20),
                new Subject<>(Sketches.bloomFilter(Codecs.list(Codecs.ints()), 200, 0.01), n -> List.of(n, 1), 7),
                new Subject<>(Sketches.minHash(Codecs.ints(), 32), n -> n, 32),
                new Subject<>(Sketches.bitmap(), n -> n % 5 == 0 ? -n * 9000 : n, 4));
    }

    static List<Subject<?, ?>> all() {
        var all = new ArrayList<>(canonical());
        all.add(new Subject<>(Sketches.heavyHitters(Codecs.string(), 0.1), n -> "item" + n, 238));
        return all;
    }

    Monoid<S> monoid() {
        return aggregator.semigroup();
    }

    S one(int number) {
        return aggregator.prepare(input.apply(number));
    }

    S of(IntStream numbers) {
        return monoid().sumAll(numbers.mapToObj(this::one).toList());
    }

    byte[] bytes(S sketch) {
        return monoid().codec().encode(sketch);
    }

    /** Empty, single, near the switch to the dense form, or well past it; with some items far commoner than others. */
    S random(SplittableRandom random) {
        int first = random.nextInt(sparseLimit);
        return switch (random.nextInt(5)) {
            case 0 -> monoid().zero();
            case 1 -> one(first);
            case 2 -> of(IntStream.range(first, first + sparseLimit - 1 + random.nextInt(3)));
            case 3 -> of(random.ints(random.nextInt(sparseLimit), 0, 2 * sparseLimit));
            default -> of(IntStream.generate(() -> skewed(random)).limit(8L * sparseLimit));
        };
    }

    /** Sums in a random order and grouping, through plus, the accumulator and the codec. */
    static <S> S sumAnyhow(Monoid<S> monoid, List<S> values, SplittableRandom random) {
        var parts = new ArrayList<>(values);
        while (parts.size() > 1) {
            Accumulator<S> accumulator = monoid.newAccumulator();
            long state = accumulator.start(monoid.plus(take(parts, random), take(parts, random)));
            for (int more = random.nextInt(60); more > 0 && !parts.isEmpty(); more--) {
                S part = take(parts, random);
                state = random.nextBoolean()
                        ? accumulator.add(state, part)
                        : accumulator.addEncoded(
                                state, new ByteReader(monoid.codec().encode(part)));
            }
            parts.add(accumulator.get(state));
        }
        return parts.get(0);
    }

    /** Half of the draws are 0, 1 or 2, and the rest hardly repeat. */
    static int skewed(SplittableRandom random) {
        return random.nextBoolean() ? random.nextInt(3) : random.nextInt(100_000);
    }

    private static <S> S take(List<S> parts, SplittableRandom random) {
        Collections.swap(parts, random.nextInt(parts.size()), parts.size() - 1);
        return parts.remove(parts.size() - 1);
    }

    @Override
    public String toString() {
        return monoid().id();
    }
}
