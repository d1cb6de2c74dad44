package dev.tallybird.internal.plan;

import dev.tallybird.producer.Operation;
import dev.tallybird.service.Service;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node that does work. Names and {@code also} are gone, and inputs are ids, so a list of steps has no depth to recurse on.
 *
 * @param id larger than the ids of its inputs
 * @param inputs an id twice over if the step gets that input twice
 */
public record Step(int id, String label, Operation operation, List<Integer> inputs) implements Serializable {
    /** The service of a join. */
    public Service<?, ?> service() {
        return ((Operation.LeftJoin<?, ?>) operation).service();
    }

    /** Within a plan the id says it all, and comparing operations could mean comparing their data. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Step step && id == step.id;
    }

    @Override
    public int hashCode() {
        return id;
    }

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
