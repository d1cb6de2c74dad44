package dev.tallybird.storm.internal.protocol;

import java.util.HashMap;
import java.util.Map;

/** Source events, those among them whose batch a version already covered, the cells shuffled, and what user counters gained. */
public record Counts(long events, long late, long cells, Map<String, Long> counters) {
    public static final Counts NONE = new Counts(0, 0, 0, Map.of());

    public Counts plus(Counts other) {
        Map<String, Long> both = counters;
        if (!other.counters.isEmpty()) {
            var sums = new HashMap<>(counters);
            other.counters.forEach((name, amount) -> sums.merge(name, amount, Long::sum));
            both = sums;
        }
        return new Counts(events + other.events, late + other.late, cells + other.cells, both);
    }
}
