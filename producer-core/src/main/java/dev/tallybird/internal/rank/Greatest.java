package dev.tallybird.internal.rank;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;

/** Keeps the greatest few of the items that it is shown. Of equal ones, the earlier ranks higher. */
public final class Greatest<T> implements Consumer<T> {
    private final int count;
    private final Comparator<Ranked<T>> worstFirst;
    private final PriorityQueue<Ranked<T>> kept;
    private long shown;

    public Greatest(int count, Comparator<? super T> order) {
        if (count < 0) {
            throw new IllegalArgumentException("cannot take the top " + count);
        }
        this.count = count;
        this.worstFirst =
                Comparator.<Ranked<T>, T>comparing(Ranked::item, order).thenComparingLong(ranked -> -ranked.arrival());
        this.kept = new PriorityQueue<>(worstFirst);
    }

    @Override
    public void accept(T item) {
        var ranked = new Ranked<>(item, shown++);
        if (kept.size() < count) {
            kept.add(ranked);
        } else if (count > 0 && worstFirst.compare(ranked, kept.element()) > 0) {
            kept.remove();
            kept.add(ranked);
        }
    }

    /** Greatest first. */
    public List<T> result() {
        return kept.stream().sorted(worstFirst.reversed()).map(Ranked::item).toList();
    }

    private record Ranked<T>(T item, long arrival) {}
}
