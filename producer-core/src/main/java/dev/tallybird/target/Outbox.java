package dev.tallybird.target;

import dev.tallybird.source.LogReader;
import java.io.IOException;

/**
 * A durable queue of cells inside an online store: a target with one shard, and a log with one partition.
 *
 * <p>A lookup may answer differently when a chunk is replayed, and so send a record to another shard than before. Deltas
 * that follow a lookup are therefore committed here whole, and are spread over the shards from here.
 */
public interface Outbox extends OnlineTarget {
    /**
     * Reads what was committed. A chunk's payload is one {@linkplain dev.tallybird.cell.BlockCursor block} of cells, and
     * what is released is deleted.
     */
    LogReader openReader() throws IOException;
}
