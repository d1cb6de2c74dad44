package dev.tallybird.internal.plan;

import dev.tallybird.producer.Operation;
import java.io.Serializable;
import java.util.List;

/**
 * A node that does work. Names and {@code also} are gone, and inputs are ids, so a list of steps has no depth to recurse on.
 *
 * @param id larger than the ids of its inputs
 * @param inputs an id twice over if the step gets that input twice
 */
public record Step(int id, String label, Operation operation, List<Integer> inputs) implements Serializable {
    /** The label, with the source or service that the step uses. */
    public String describe() {
        if (operation instanceof Operation.Read<?> read) {
            return label + ": " + read.source().describe();
        }
        return operation instanceof Operation.LeftJoin<?, ?> join
                ? label + ": " + join.service().describe()
                : label;
    }
}
