package dev.tallybird.algebra;

import dev.tallybird.codec.Codec;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/**
 * The built-in exact aggregators, and the way to ask several questions at once. {@link Aggregator#on} points one at a part of an
 * event, and {@link Aggregator#of(Semigroup)} makes one of any semigroup.
 */
public final class Aggregators {
    private Aggregators() {}

    public static <I> Aggregator<I, Long, Long> count() {
        return Aggregator.of(input -> 1L, Monoids.longSum(), sum -> sum);
    }

    public static <I> Aggregator<I, Long, Long> countIf(Mapping<? super I, Boolean> condition) {
        return Aggregator.of(input -> condition.apply(input) ? 1L : 0L, Monoids.longSum(), sum -> sum);
    }

    /** The total of longs. Overflow throws {@link ArithmeticException}. */
    public static Aggregator<Long, Long, Long> sum() {
        return Aggregator.of(Monoids.longSum());
    }

    /** The least input, as {@link Semigroups#min} finds it. */
    public static <T extends Comparable<? super T>> Aggregator<T, T, T> min(Codec<T> codec) {
        return Aggregator.of(Semigroups.min(codec));
    }

    /** The greatest input, as {@link Semigroups#max} finds it. */
    public static <T extends Comparable<? super T>> Aggregator<T, T, T> max(Codec<T> codec) {
        return Aggregator.of(Semigroups.max(codec));
    }

    /** The mean, or NaN of no inputs. */
    public static Aggregator<Number, Average, Double> average() {
        return Aggregator.of(input -> Average.of(input.doubleValue()), new AverageSum(), Average::mean);
    }

    /** Count, mean, variance, skewness and kurtosis. Rounding makes the last digits depend on grouping. */
    public static Aggregator<Number, Moments, Moments> moments() {
        return Aggregator.of(input -> Moments.of(input.doubleValue()), new MomentsSum(), sum -> sum);
    }

    /**
     * A total in which each amount halves with every half-life after its time. Rounding makes the last digits depend on grouping.
     *
     * @param time gives milliseconds since the epoch
     */
    public static <I> Aggregator<I, Decayed, Decayed> decayed(
            Duration halfLife, Mapping<? super I, Long> time, Mapping<? super I, ? extends Number> amount) {
        var monoid = new DecayedSum(halfLife.toMillis());
        return Aggregator.of(
                input -> monoid.at(amount.apply(input).doubleValue(), time.apply(input)), monoid, sum -> sum);
    }

    /** Every distinct input, exactly, so the sum grows with their number. Two are the same when their encodings are. */
    public static <T> Aggregator<T, Set<T>, Set<T>> distinctSet(Codec<T> codec) {
        return Aggregator.of(input -> Set.of(input), Monoids.set(codec), sum -> sum);
    }

    /** The {@code limit} greatest inputs, greatest first, repeats included. */
    public static <T extends Comparable<? super T>> Aggregator<T, List<T>, List<T>> largest(int limit, Codec<T> codec) {
        return top("largest(" + limit + ")", limit, Ranking.natural(codec, true));
    }

    /** The {@code limit} least inputs, least first, repeats included. */
    public static <T extends Comparable<? super T>> Aggregator<T, List<T>, List<T>> smallest(
            int limit, Codec<T> codec) {
        return top("smallest(" + limit + ")", limit, Ranking.natural(codec, false));
    }

    /** The inputs with the greatest keys. Ties and {@code keyName} are as for {@link Semigroups#maxBy}. */
    public static <T, K extends Comparable<? super K>> Aggregator<T, List<T>, List<T>> largestBy(
            int limit, Codec<T> codec, String keyName, Mapping<? super T, ? extends K> key) {
        return top("largest-by(" + limit + "," + keyName + ")", limit, new Ranking<T, K>(codec, key, true));
    }

    /** The inputs with the least keys. Ties and {@code keyName} are as for {@link Semigroups#minBy}. */
    public static <T, K extends Comparable<? super K>> Aggregator<T, List<T>, List<T>> smallestBy(
            int limit, Codec<T> codec, String keyName, Mapping<? super T, ? extends K> key) {
        return top("smallest-by(" + limit + "," + keyName + ")", limit, new Ranking<T, K>(codec, key, false));
    }

    /** Asks two questions at once: {@code into(Stats::new, count(), sum().on(Hit::size))}. Commutes if both do. */
    @SuppressWarnings("unchecked") // The answers come in the order of the parts.
    public static <I, A, B, R> Aggregator<I, Sums, R> into(
            Combiner.OfTwo<A, B, R> combiner, Aggregator<? super I, ?, A> first, Aggregator<? super I, ?, B> second) {
        return new SideBySide<I, R>(List.of(first, second), answers -> combiner.apply((A) answers[0], (B) answers[1]));
    }

    /** Asks three questions at once. */
    @SuppressWarnings("unchecked") // The answers come in the order of the parts.
    public static <I, A, B, C, R> Aggregator<I, Sums, R> into(
            Combiner.OfThree<A, B, C, R> combiner,
            Aggregator<? super I, ?, A> first,
            Aggregator<? super I, ?, B> second,
            Aggregator<? super I, ?, C> third) {
        return new SideBySide<I, R>(
                List.of(first, second, third),
                answers -> combiner.apply((A) answers[0], (B) answers[1], (C) answers[2]));
    }

    /** Asks four questions at once. */
    @SuppressWarnings("unchecked") // The answers come in the order of the parts.
    public static <I, A, B, C, D, R> Aggregator<I, Sums, R> into(
            Combiner.OfFour<A, B, C, D, R> combiner,
            Aggregator<? super I, ?, A> first,
            Aggregator<? super I, ?, B> second,
            Aggregator<? super I, ?, C> third,
            Aggregator<? super I, ?, D> fourth) {
        return new SideBySide<I, R>(
                List.of(first, second, third, fourth),
                answers -> combiner.apply((A) answers[0], (B) answers[1], (C) answers[2], (D) answers[3]));
    }

    /**
     * Asks a question for each component of a record of any width, in order. It stores what the other forms would, but the
     * compiler cannot check the answers' types: a wrong one fails {@code present}, naming the component.
     *
     * @throws IllegalArgumentException if there is not one part for each component
     */
    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only copied.
    public static <I, R extends Record> Aggregator<I, Sums, R> into(
            Class<R> type, Aggregator<? super I, ?, ?>... parts) {
        return new SideBySide<I, R>(List.of(parts), RecordShape.ofAnswers(type, parts.length));
    }

    private static <T> Aggregator<T, List<T>, List<T>> top(String id, int limit, Ranking<T, ?> ranking) {
        return Aggregator.of(input -> List.of(input), new TopK<>(id, limit, ranking), sum -> sum);
    }
}
