package dev.tallybird.source;

import java.io.Serializable;

/**
 * A point between two records of a partition.
 *
 * @param mark whatever the log needs to tell later that this is still the same partition; stored with the offset
 */
public record Position(long offset, String mark) implements Serializable {
    /** Before everything. */
    public static final Position START = new Position(0, "");
}
