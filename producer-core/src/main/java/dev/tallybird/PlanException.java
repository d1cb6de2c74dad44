package dev.tallybird;

import java.util.Collection;

/** A graph that cannot run as it is wired. Lists every problem found. */
public final class PlanException extends TallybirdException {
    public PlanException(Collection<String> problems) {
        super(
                problems.size() == 1
                        ? problems.iterator().next()
                        : "the job has " + problems.size() + " problems:\n  " + String.join("\n  ", problems));
    }
}
