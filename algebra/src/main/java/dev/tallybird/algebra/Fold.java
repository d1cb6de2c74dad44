package dev.tallybird.algebra;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * A question answered in one pass over inputs in order. It need not be associative, so unlike an {@link Aggregator} it cannot be
 * split over batches or machines. Immutable: each run has its own state.
 */
@FunctionalInterface
public interface Fold<I, R> extends Serializable {
    /** Begins a pass. Implement this to fold with mutable state. */
    Run<I, R> start();

    default R apply(Iterable<? extends I> inputs) {
        Run<I, R> run = start();
        inputs.forEach(run::add);
        return run.result();
    }

    /** Asks the same question of a part of a larger input. */
    default <J> Fold<J, R> on(Mapping<? super J, ? extends I> part) {
        return () -> {
            Run<I, R> run = start();
            return new FunctionRun<>(input -> run.add(part.apply(input)), run::result);
        };
    }

    /** Changes the answer. */
    default <Q> Fold<I, Q> andThen(Mapping<? super R, ? extends Q> next) {
        return () -> {
            Run<I, R> run = start();
            return new FunctionRun<>(run::add, () -> next.apply(run.result()));
        };
    }

    /** Asks another question in the same pass. */
    default <B, Q> Fold<I, Q> alongside(Fold<? super I, B> other, Combiner.OfTwo<R, B, Q> combiner) {
        return () -> {
            Run<I, R> first = start();
            Run<? super I, B> second = other.start();
            return FunctionRun.feeding(List.of(first, second), () -> combiner.apply(first.result(), second.result()));
        };
    }

    /** Answers with the last state. Every run shares {@code initial}, so {@code step} must not change it. */
    static <I, S> Fold<I, S> of(S initial, Combiner.OfTwo<S, I, S> step) {
        return () -> new Run<>() {
            private S state = initial;

            @Override
            public void add(I input) {
                state = step.apply(state, input);
            }

            @Override
            public S result() {
                return state;
            }
        };
    }

    /** Asks a question for each component of a record, in order. An answer of the wrong type is an error that names the component. */
    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only copied.
    static <I, R extends Record> Fold<I, R> into(Class<R> type, Fold<? super I, ?>... parts) {
        List<Fold<? super I, ?>> folds = List.of(parts);
        Mapping<Object[], R> combiner = RecordShape.ofAnswers(type, parts.length);
        return () -> {
            var runs = new ArrayList<Run<? super I, ?>>();
            folds.forEach(fold -> runs.add(fold.start()));
            return FunctionRun.feeding(
                    runs, () -> combiner.apply(runs.stream().map(Run::result).toArray()));
        };
    }

    /** One pass, owned by one thread. */
    interface Run<I, R> {
        void add(I input);

        /** The answer so far. More inputs may follow. */
        R result();
    }
}
