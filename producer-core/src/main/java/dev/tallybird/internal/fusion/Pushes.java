package dev.tallybird.internal.fusion;

import dev.tallybird.Joined;
import dev.tallybird.Pair;
import dev.tallybird.Timed;
import dev.tallybird.Trapped;
import dev.tallybird.function.Condition;
import dev.tallybird.function.Fn;
import dev.tallybird.internal.plan.Blame;
import dev.tallybird.service.Lookup;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * The operators. Each calls the user's function and hands the result straight to the next.
 *
 * <p>Those that {@link PushCopies} copies cannot be records or hold lambdas: a copy fails verification if a descriptor names its class.
 */
final class Pushes {
    private Pushes() {}

    static final class Transform<T, U> implements Push<T> {
        private final String label;
        private final Fn<? super T, ? extends U> function;
        private final Push<U> next;

        Transform(String label, Fn<? super T, ? extends U> function, Push<U> next) {
            this.label = label;
            this.function = function;
            this.next = next;
        }

        @Override
        public void accept(T value, long time) {
            try {
                next.accept(Blame.requireValue(function.apply(value)), time);
            } catch (RuntimeException e) {
                throw Blame.step(label, e);
            }
        }
    }

    static final class Filter<T> implements Push<T> {
        private final String label;
        private final Condition<? super T> condition;
        private final Push<T> next;

        Filter(String label, Condition<? super T> condition, Push<T> next) {
            this.label = label;
            this.condition = condition;
            this.next = next;
        }

        @Override
        public void accept(T value, long time) {
            try {
                if (condition.test(value)) {
                    next.accept(value, time);
                }
            } catch (RuntimeException e) {
                throw Blame.step(label, e);
            }
        }
    }

    static final class FlatMap<T, U> implements Push<T> {
        private final String label;
        private final Fn<? super T, ? extends Iterable<? extends U>> function;
        private final Push<U> next;

        FlatMap(String label, Fn<? super T, ? extends Iterable<? extends U>> function, Push<U> next) {
            this.label = label;
            this.function = function;
            this.next = next;
        }

        @Override
        public void accept(T value, long time) {
            try {
                for (U element : Blame.requireValue(function.apply(value))) {
                    next.accept(Blame.requireValue(element), time);
                }
            } catch (RuntimeException e) {
                throw Blame.step(label, e);
            }
        }
    }

    record LeftJoin<K, V, W>(String label, Lookup<K, W> lookup, Push<Pair<K, Joined<V, W>>> next)
            implements Push<Pair<K, V>> {
        @Override
        public void accept(Pair<K, V> pair, long time) {
            try {
                next.accept(Pair.of(pair.key(), new Joined<>(pair.value(), lookup.find(pair.key(), time))), time);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } catch (RuntimeException e) {
                throw Blame.step(label, e);
            }
        }
    }

    record WithTime<T>(Push<Timed<T>> next) implements Push<T> {
        @Override
        public void accept(T value, long time) {
            next.accept(new Timed<>(value, time), time);
        }
    }

    /** Sends the values that one step fails on to the trap. */
    record Guarded<T>(Push<T> step, Culprit culprit, Push<Trapped> trap, String label) implements Push<T> {
        @Override
        public void accept(T value, long time) {
            try {
                step.accept(value, time);
            } catch (RuntimeException e) {
                trap.accept(Blame.trapped(culprit.place, label, value, e), time);
            }
        }
    }

    record FanOut<T>(List<Push<T>> branches) implements Push<T> {
        @Override
        public void accept(T value, long time) {
            for (int i = 0; i < branches.size(); i++) {
                branches.get(i).accept(value, time);
            }
        }
    }

    record Fork<T>(Push<T> first, Push<T> second) implements Push<T> {
        @Override
        public void accept(T value, long time) {
            first.accept(value, time);
            second.accept(value, time);
        }
    }
}
