package dev.tallybird.algebra;

import java.util.Arrays;
import java.util.List;

/** Gives each input to several aggregators, and combines their answers. */
final class SideBySide<I, R> implements Aggregator<I, Sums, R> {
    private final Aggregator<? super I, Object, ?>[] parts;
    private final Semigroup<Sums> semigroup;
    private final Mapping<Object[], R> combiner;

    @SuppressWarnings("unchecked") // Each part is only ever given the sums at its own index.
    SideBySide(List<Aggregator<? super I, ?, ?>> parts, Mapping<Object[], R> combiner) {
        this.parts = (Aggregator<? super I, Object, ?>[]) parts.toArray(new Aggregator<?, ?, ?>[0]);
        this.semigroup = Sums.semigroup(
                parts.stream().<Semigroup<?>>map(Aggregator::semigroup).toList());
        this.combiner = combiner;
    }

    @Override
    public Sums prepare(I input) {
        var prepared = new Object[parts.length];
        for (int i = 0; i < parts.length; i++) {
            prepared[i] = parts[i].prepare(input);
        }
        return new Sums(prepared);
    }

    @Override
    public Semigroup<Sums> semigroup() {
        return semigroup;
    }

    @Override
    public R present(Sums sum) {
        var answers = new Object[parts.length];
        Arrays.setAll(answers, i -> parts[i].present(sum.part(i)));
        return combiner.apply(answers);
    }
}
