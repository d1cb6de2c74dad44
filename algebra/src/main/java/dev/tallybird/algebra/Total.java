package dev.tallybird.algebra;

import java.util.NoSuchElementException;

/** One running sum, in an accumulator of its own. */
final class Total<T> implements Fold.Run<T, T> {
    private final Semigroup<T> semigroup;
    private final Accumulator<T> accumulator;
    private boolean started;
    private long state;

    Total(Semigroup<T> semigroup) {
        this.semigroup = semigroup;
        this.accumulator = semigroup.newAccumulator();
    }

    @Override
    public void add(T newer) {
        state = started ? accumulator.add(state, newer) : accumulator.start(newer);
        started = true;
    }

    @Override
    public T result() {
        if (started) {
            return accumulator.get(state);
        } else if (semigroup instanceof Monoid<T> monoid) {
            return monoid.zero();
        }
        throw new NoSuchElementException(semigroup.id() + " has no zero, so it needs at least one value");
    }
}
