package dev.tallybird.target;

import java.io.IOException;
import java.io.Serializable;

/** Where a topology commits: a fixed number of shards, each keeping source positions beside its data. */
public interface OnlineTarget extends Serializable {
    int shards();

    /** Whether only one process at a time can have it open, so that the workers of a cluster could not share it. */
    default boolean isEmbedded() {
        return false;
    }

    /**
     * Opens the target, creating it if need be. Each task opens its own ledger, so several are open at once.
     *
     * @throws TallybirdException if the target holds another schema or shard count, or another process has it
     */
    Ledger open() throws IOException;
}
