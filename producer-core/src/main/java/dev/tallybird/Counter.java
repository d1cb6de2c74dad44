package dev.tallybird;

import dev.tallybird.internal.count.CounterSheet;
import java.io.Serializable;

/**
 * A number that a job's functions add to, and that its result reports by name. Keep it in a constant, or capture it.
 *
 * <p>Only work that took effect counts: a failed task attempt or a replayed chunk adds nothing. A call from a thread that is not
 * running a job's function does nothing.
 */
public record Counter(String name) implements Serializable {
    /** The most names that one job may use. */
    public static final int MAX_NAMES = 1000;

    public Counter {
        if (name.isBlank()) {
            throw new IllegalArgumentException("a counter's name must not be blank");
        }
    }

    public void increment() {
        add(1);
    }

    public void add(long amount) {
        if (!CounterSheet.addToCurrent(name, amount, MAX_NAMES)) {
            throw new TallybirdException(
                    "the counter '" + name + "' is over the limit of " + MAX_NAMES + " names; sum by key instead");
        }
    }
}
