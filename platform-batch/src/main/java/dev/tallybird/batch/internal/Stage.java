package dev.tallybird.batch.internal;

import dev.tallybird.internal.plan.Step;
import java.io.Serializable;
import java.util.List;

/**
 * Operators that run fused in one task, from a source or a shuffle to the next shuffles and the sinks.
 *
 * @param entries the steps whose values come from outside
 */
public record Stage(List<Step> entries, List<Step> steps, List<Exit> exits) implements Serializable {
    /**
     * Some steps at which values leave for one destination.
     *
     * @param wantedBy the outputs that the values are bound for; a value leaves if any of them needs its event
     */
    public record Exit(int destination, List<Step> steps, List<Integer> wantedBy, int cacheSize)
            implements Serializable {}
}
