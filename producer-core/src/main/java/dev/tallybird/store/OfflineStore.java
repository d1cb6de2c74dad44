package dev.tallybird.store;

import dev.tallybird.StoreSchema;
import dev.tallybird.target.BatchTarget;
import java.io.IOException;
import java.io.Serializable;

/** Where batch runs publish versions. Two descriptions of the same place are equal. */
public interface OfflineStore extends Serializable {
    /** Says where the store is, for plans and errors. */
    String describe();

    BatchTarget target(StoreSchema<?, ?> schema);

    /** Opens the store for reading. It need not exist yet, and nothing is written. */
    OfflineReader openReader(StoreSchema<?, ?> schema) throws IOException;
}
