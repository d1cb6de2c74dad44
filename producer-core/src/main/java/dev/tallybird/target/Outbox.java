package dev.tallybird.target;

import dev.tallybird.source.LogReader;
import dev.tallybird.source.Position;
import java.io.IOException;
import java.io.Serializable;

/**
 * The durable queues inside an online store, from which a later stage of a job reads. Each shard has one, and a
 * {@linkplain Ledger#commit(int, long, java.util.Map, dev.tallybird.cell.CellCursor, byte[]) commit} appends to it.
 */
public interface Outbox extends Serializable {
    /** The partition that holds the entries of the {@link #intake}. */
    String INTAKE = "intake";

    /** The partition that holds a shard's entries. */
    static String partitionOf(int shard) {
        return "shard " + shard;
    }

    /**
     * One more shard, which has positions and a queue but takes no cells. A lookup may answer differently when a chunk is replayed,
     * and so send a record to another shard than before. What follows a lookup is therefore committed here whole.
     */
    OnlineTarget intake();

    Reader openReader() throws IOException;

    /**
     * Reads each queue as a partition. A chunk's payload is whole entries, end to end, and only those that no crash can take back.
     * What is released is deleted.
     */
    interface Reader extends LogReader {
        /** The position before the oldest entry that has not been released. */
        Position first(String partition) throws IOException;
    }
}
