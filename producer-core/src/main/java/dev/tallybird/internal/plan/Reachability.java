package dev.tallybird.internal.plan;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Walks a graph without recursion, so that its depth does not matter. */
public final class Reachability {
    private Reachability() {}

    /** The nodes in {@code start} and all that {@code neighbours} leads to from them, nearest first. */
    public static <N> Set<N> from(Collection<N> start, Function<N, List<N>> neighbours) {
        var seen = new LinkedHashSet<>(start);
        var pending = new ArrayDeque<>(seen);
        while (!pending.isEmpty()) {
            neighbours.apply(pending.poll()).stream().filter(seen::add).forEach(pending::add);
        }
        return seen;
    }
}
