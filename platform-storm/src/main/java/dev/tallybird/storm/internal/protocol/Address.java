package dev.tallybird.storm.internal.protocol;

import dev.tallybird.TallybirdException;
import java.io.Serializable;

/**
 * What cells that wait in an outbox are for. It is stored, and must mean the same after a redeploy.
 *
 * @param name tells an output from the job's others
 * @param shape says what the cells' tags and values are. It changes when they could be misread
 */
public record Address(String name, String shape) implements Serializable {
    /** The refusal of a job that has no output with this address. */
    public TallybirdException unknownIn(String outbox) {
        return new TallybirdException(
                outbox + " holds entries for " + name + " (" + shape
                        + "), which this job lacks or feeds in another way. Run the earlier job until it has drained, and then this one");
    }
}
