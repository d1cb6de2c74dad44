package dev.tallybird.source;

import java.io.IOException;
import java.io.Serializable;

/** A source's events as partitions that only grow, and can be read again from any position. Thread-safe. */
public interface Log<T> extends Serializable {
    /** Opens the side that cuts partitions into chunks. */
    LogReader openReader() throws IOException;

    /** Parses a chunk, perhaps in another process than the one that cut it. */
    Events<T> decode(Chunk chunk) throws IOException;

    /** Whether partitions follow each other in time, as rotated files do, so that an ordered sum must take them in turn. */
    default boolean hasSuccessivePartitions() {
        return true;
    }
}
