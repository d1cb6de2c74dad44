package dev.tallybird.internal.fusion;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Values that wait partway down a chain, for a multi-get or for the stack to unwind. Whatever would overtake them waits too, so the
 * outlets get values in the order that they would have without it.
 */
final class Backlog {
    private final Culprit culprit;
    private final List<Runnable> beforeEachRound = new ArrayList<>();
    private List<Waiting<?>> waiting = new ArrayList<>();

    Backlog(Culprit culprit) {
        this.culprit = culprit;
    }

    void beforeEachRound(Runnable action) {
        beforeEachRound.add(action);
    }

    /** A push that leaves its values for the next round. */
    <T> Push<T> deferring(Push<T> next) {
        return (value, time) -> waiting.add(new Waiting<>(next, value, time, culprit.place));
    }

    /** A push that passes its values on once nothing earlier is waiting. */
    <T> Push<T> inTurn(Push<T> next) {
        return new Push<>() {
            @Override
            public void accept(T value, long time) {
                if (waiting.isEmpty()) {
                    next.accept(value, time);
                } else {
                    waiting.add(new Waiting<>(this, value, time, culprit.place));
                }
            }
        };
    }

    int size() {
        return waiting.size();
    }

    void drain() {
        while (!waiting.isEmpty()) {
            List<Waiting<?>> round = waiting;
            waiting = new ArrayList<>();
            beforeEachRound.forEach(Runnable::run);
            for (Waiting<?> each : round) {
                culprit.place = each.place();
                each.resume();
            }
        }
    }

    void discard() {
        waiting.clear();
    }

    private record Waiting<T>(Push<T> next, T value, long time, Supplier<String> place) {
        void resume() {
            next.accept(value, time);
        }
    }
}
