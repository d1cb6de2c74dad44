package dev.tallybird.algebra;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

record FunctionRun<I, R>(Consumer<I> addition, Supplier<R> answer) implements Fold.Run<I, R> {
    /** A run that gives each input to several others. */
    static <I, R> Fold.Run<I, R> feeding(List<Fold.Run<? super I, ?>> runs, Supplier<R> answer) {
        return new FunctionRun<>(input -> runs.forEach(run -> run.add(input)), answer);
    }

    @Override
    public void add(I input) {
        addition.accept(input);
    }

    @Override
    public R result() {
        return answer.get();
    }
}
