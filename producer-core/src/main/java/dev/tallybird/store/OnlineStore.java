package dev.tallybird.store;

import dev.tallybird.StoreSchema;
import dev.tallybird.target.OnlineTarget;
import dev.tallybird.target.Outbox;
import dev.tallybird.time.BatchId;
import java.io.IOException;
import java.io.Serializable;

/** Where a topology keeps a cell for each key and batch. Two descriptions of the same place are equal. */
public interface OnlineStore extends Serializable {
    /** Says where the store is, for plans and errors. */
    String describe();

    /** The cells. Keys go to the shards that {@link dev.tallybird.cell.KeyRouting} names. */
    OnlineTarget target(StoreSchema<?, ?> schema);

    /** The queues that the shards of {@link #target} append to. */
    Outbox outbox(StoreSchema<?, ?> schema);

    /** Opens the store for reading. It need not exist yet, and nothing is written. */
    OnlineReader openReader(StoreSchema<?, ?> schema) throws IOException;

    /** Gives up the cells of batches before {@code firstKept}, now and in later commits. Never moves back. */
    void trim(StoreSchema<?, ?> schema, BatchId firstKept) throws IOException;
}
