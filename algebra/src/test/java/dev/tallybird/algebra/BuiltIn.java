package dev.tallybird.algebra;

import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Stream;

/** A built-in semigroup, values for it, and when two results count as the same. */
record BuiltIn<T>(Semigroup<T> semigroup, Function<SplittableRandom, T> generator, BiPredicate<T, T> same) {
    record Hit(String page, int size) {}

    record Totals(long count, int least, double greatest, boolean any, Long boxed) {}

    record Mixed(long latest, Totals totals, Set<String> pages, Average average) {}

    static final Codec<Hit> HITS = Codecs.record(Hit.class);

    BuiltIn(Semigroup<T> semigroup, Function<SplittableRandom, T> generator) {
        this(semigroup, generator, Objects::equals);
    }

    static Stream<BuiltIn<?>> all() {
        return Stream.of(
                new BuiltIn<>(Monoids.longSum(), random -> random.nextLong() >> 44),
                new BuiltIn<>(Monoids.intSum(), random -> random.nextInt(-999, 999)),
                new BuiltIn<>(Monoids.doubleSum(), BuiltIn::eighths, BuiltIn::close),
                new BuiltIn<>(
                        Monoids.bigIntegerSum(),
                        random -> BigInteger.valueOf(random.nextLong()).pow(random.nextInt(4))),
                new BuiltIn<>(
                        Monoids.decimalSum(),
                        random -> BigDecimal.valueOf(random.nextLong(), random.nextInt(9)),
                        (left, right) -> left.compareTo(right) == 0),
                new BuiltIn<>(Monoids.and(), random -> random.nextInt(6) > 0),
                new BuiltIn<>(Monoids.or(), random -> random.nextInt(6) == 0),
                new BuiltIn<>(Monoids.concatenation(), BuiltIn::word),
                new BuiltIn<>(
                        Monoids.optional(Monoids.longSum()),
                        random -> some(random, each -> each.nextLong(-2, 2)).stream()
                                .findFirst()),
                new BuiltIn<>(
                        Monoids.optional(Monoids.concatenation()),
                        random -> some(random, BuiltIn::word).stream().findFirst()),
                new BuiltIn<>(Monoids.list(Codecs.string()), random -> some(random, BuiltIn::word)),
                new BuiltIn<>(Monoids.set(Codecs.string()), random -> Set.copyOf(some(random, BuiltIn::word))),
                new BuiltIn<>(
                        Monoids.map(Codecs.ints(), Monoids.longSum()),
                        random -> map(random, each -> each.nextLong(-2, 3))),
                new BuiltIn<>(
                        Monoids.map(Codecs.ints(), Monoids.map(Codecs.ints(), Monoids.concatenation())),
                        random -> map(random, outer -> map(outer, BuiltIn::word))),
                new BuiltIn<>(Semigroups.min(Codecs.longs()), SplittableRandom::nextLong),
                new BuiltIn<>(Semigroups.max(Codecs.longs()), SplittableRandom::nextLong),
                new BuiltIn<>(Semigroups.min(Codecs.ints()), SplittableRandom::nextInt),
                new BuiltIn<>(Semigroups.max(Codecs.ints()), SplittableRandom::nextInt),
                new BuiltIn<>(Semigroups.min(Codecs.doubles()), BuiltIn::awkwardDouble),
                new BuiltIn<>(Semigroups.max(Codecs.doubles()), BuiltIn::awkwardDouble),
                new BuiltIn<>(Semigroups.min(Codecs.string()), BuiltIn::word),
                new BuiltIn<>(Semigroups.max(Codecs.string()), BuiltIn::word),
                new BuiltIn<>(Semigroups.minBy(HITS, "size", Hit::size), BuiltIn::hit),
                new BuiltIn<>(Semigroups.maxBy(HITS, "size", Hit::size), BuiltIn::hit),
                new BuiltIn<>(Semigroups.first(Codecs.string()), BuiltIn::word),
                new BuiltIn<>(Semigroups.last(Codecs.string()), BuiltIn::word),
                new BuiltIn<>(totalsSum(), BuiltIn::totals),
                new BuiltIn<>(
                        Semigroups.product(
                                Mixed.class,
                                Map.of(
                                        "latest",
                                        Semigroups.last(Codecs.longs()),
                                        "totals",
                                        totalsSum(),
                                        "pages",
                                        Monoids.set(Codecs.string()),
                                        "average",
                                        Aggregators.average().semigroup())),
                        random -> new Mixed(
                                random.nextLong(), totals(random), Set.of(word(random)), Average.of(eighths(random)))),
                new BuiltIn<>(
                        Monoids.product(Hit.class, Map.of("page", Monoids.concatenation(), "size", Monoids.intSum())),
                        BuiltIn::hit),
                sumsOf(Aggregators.average(), BuiltIn::eighths, Objects::equals),
                sumsOf(
                        Aggregators.moments(),
                        BuiltIn::eighths,
                        (left, right) -> left.count() == right.count()
                                && close(left.mean(), right.mean())
                                && close(left.squares(), right.squares())
                                && close(left.cubes(), right.cubes())
                                && close(left.fourthPowers(), right.fourthPowers())),
                sumsOf(
                        Aggregators.<Long>decayed(Duration.ofSeconds(1), time -> time, time -> time % 7),
                        random -> random.nextLong(-9000, 9000),
                        (left, right) -> left.time() == right.time() && close(left.value(), right.value())),
                sumsOf(Aggregators.largest(3, Codecs.string()), BuiltIn::word, Objects::equals),
                sumsOf(Aggregators.smallest(1, Codecs.ints()), SplittableRandom::nextInt, Objects::equals),
                sumsOf(Aggregators.largestBy(4, HITS, "size", Hit::size), BuiltIn::hit, Objects::equals),
                sumsOf(Aggregators.smallestBy(4, HITS, "size", Hit::size), BuiltIn::hit, Objects::equals),
                sumsOf(
                        Aggregators.into(
                                Map::entry,
                                Aggregators.<Hit>count(),
                                Aggregators.distinctSet(Codecs.string()).on(Hit::page)),
                        BuiltIn::hit,
                        Objects::equals));
    }

    static Hit hit(SplittableRandom random) {
        return new Hit(word(random), random.nextInt(5));
    }

    static String word(SplittableRandom random) {
        return String.join("", some(random, each -> String.valueOf("ab\0é".charAt(each.nextInt(4)))));
    }

    static Semigroup<Totals> totalsSum() {
        return Semigroups.product(
                Totals.class,
                Map.of(
                        "count",
                        Monoids.longSum(),
                        "least",
                        Semigroups.min(Codecs.ints()),
                        "greatest",
                        Semigroups.max(Codecs.doubles()),
                        "any",
                        Monoids.or(),
                        "boxed",
                        Monoids.longSum()));
    }

    static Totals totals(SplittableRandom random) {
        return new Totals(
                random.nextInt(), random.nextInt(), eighths(random), random.nextInt(6) == 0, (long) random.nextInt());
    }

    static <T> List<T> some(SplittableRandom random, Function<SplittableRandom, T> element) {
        return Stream.generate(() -> element.apply(random))
                .limit(random.nextInt(4))
                .toList();
    }

    static <V> Map<Integer, V> map(SplittableRandom random, Function<SplittableRandom, V> value) {
        var map = new HashMap<Integer, V>();
        some(random, each -> each.nextInt(-3, 3)).forEach(key -> map.put(key, value.apply(random)));
        return map;
    }

    @Override
    public String toString() {
        return semigroup.id() + " of " + semigroup.codec().id();
    }

    /** Values that are each the sum of a few inputs. */
    private static <I, S> BuiltIn<S> sumsOf(
            Aggregator<I, S, ?> aggregator, Function<SplittableRandom, ? extends I> input, BiPredicate<S, S> same) {
        Semigroup<S> semigroup = aggregator.semigroup();
        return new BuiltIn<>(
                semigroup,
                random -> semigroup.sumAll(some(random, each -> aggregator.prepare(input.apply(each)))),
                same);
    }

    /** Eighths add without rounding. */
    private static double eighths(SplittableRandom random) {
        return random.nextInt(-80, 80) / 8.0;
    }

    private static double awkwardDouble(SplittableRandom random) {
        double[] values = {Double.NaN, Double.NEGATIVE_INFINITY, -2, -1, -0.0, 0.0, 1, Double.POSITIVE_INFINITY};
        return values[random.nextInt(values.length)];
    }

    private static boolean close(double left, double right) {
        return Double.compare(left, right) == 0 || Math.abs(left - right) <= 1e-10 * (1 + Math.abs(left));
    }
}
