package dev.tallybird.jdbc;

import dev.tallybird.TallybirdException;
import java.io.Closeable;
import java.util.List;

/** A store that exists, and has the schema and shard count that its writer expects. */
record OpenStore(Database database, long id, int shards) implements Closeable {
    /** The number of the shard that has positions and an outbox, but no cells. */
    static final int INTAKE = -1;

    /** The first of some rows that come from a shard, of which a store that is still there has at least one. */
    <T> T first(List<T> rows) {
        if (rows.isEmpty()) {
            throw new TallybirdException("the store at " + database.location() + " was deleted while it was open");
        }
        return rows.get(0);
    }

    @Override
    public void close() {
        database.close();
    }
}
