package dev.tallybird.algebra;

import java.io.Serializable;

/**
 * A whole question in three steps: turn each input into a value, sum the values, and turn the sum into an answer.
 *
 * <p>Only sums are stored, so partial results merge whatever the answer's type. Implementations are immutable and
 * thread-safe.
 *
 * @param <I> the input
 * @param <S> the sum
 * @param <R> the answer
 */
public interface Aggregator<I, S, R> extends Serializable {
    /** The sum of one input. Runs for every event, so it should be cheap. */
    S prepare(I input);

    Semigroup<S> semigroup();

    R present(S sum);

    /** Asks the same question of a part of a larger input. */
    default <J> Aggregator<J, S, R> on(Mapping<? super J, ? extends I> part) {
        return of(input -> prepare(part.apply(input)), semigroup(), this::present);
    }

    /** Changes the answer. What is stored stays the same. */
    default <Q> Aggregator<I, S, Q> andThen(Mapping<? super R, ? extends Q> next) {
        return of(this::prepare, semigroup(), sum -> next.apply(present(sum)));
    }

    /**
     * Answers the question for inputs at hand, oldest first.
     *
     * @throws java.util.NoSuchElementException if there are none and the semigroup has no zero
     */
    default R apply(Iterable<? extends I> inputs) {
        return toFold().apply(inputs);
    }

    /** The same question as a fold, to ask beside others that are not associative. */
    default Fold<I, R> toFold() {
        Fold<S, S> sum = () -> new Total<>(semigroup());
        return sum.<I>on(this::prepare).andThen(this::present);
    }

    static <I, S, R> Aggregator<I, S, R> of(
            Mapping<? super I, ? extends S> prepare, Semigroup<S> semigroup, Mapping<? super S, ? extends R> present) {
        return new FunctionAggregator<>(prepare, semigroup, present);
    }

    /** Sums the inputs as they are, and answers with the sum. */
    static <T> Aggregator<T, T, T> of(Semigroup<T> semigroup) {
        return of(input -> input, semigroup, sum -> sum);
    }
}
