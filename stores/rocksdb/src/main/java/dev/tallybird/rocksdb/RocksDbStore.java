package dev.tallybird.rocksdb;

import dev.tallybird.StoreSchema;
import dev.tallybird.TallybirdException;
import dev.tallybird.store.OnlineReader;
import dev.tallybird.store.OnlineStore;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.OnlineTarget;
import dev.tallybird.target.Outbox;
import dev.tallybird.time.BatchId;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An online store in a local directory. One process writes it at a time, and any number on the machine may read it.
 *
 * <p>A commit survives the death of the process, but does not wait for the disk. A power failure may lose the latest
 * commits, values and source positions together, so a topology reads those events again and the sums stay exact.
 */
public final class RocksDbStore implements OnlineStore {
    private static final int DEFAULT_SHARDS = 16;
    private static final int MAX_SHARDS = 1024;

    private final String directory;
    private final int shards;

    private RocksDbStore(String directory, int shards) {
        this.directory = directory;
        this.shards = shards;
    }

    /** The store in {@code directory}, which need not exist yet. */
    public static RocksDbStore at(Path directory) {
        return new RocksDbStore(directory.toAbsolutePath().normalize().toString(), DEFAULT_SHARDS);
    }

    /** The store at a local path. */
    public static RocksDbStore at(String directory) {
        if (directory.isEmpty() || directory.startsWith("file:") || directory.contains("://")) {
            throw new TallybirdException("cannot keep a RocksDB store at '" + directory + "': it needs a local path");
        }
        return at(Path.of(directory));
    }

    /**
     * The same place with 1 to 1024 shards instead of 16. The count is fixed when the store is created, and is the most
     * tasks that can share the writing. Readers need not know it.
     */
    public RocksDbStore withShards(int count) {
        if (count < 1 || count > MAX_SHARDS) {
            throw new TallybirdException("the " + describe() + " needs 1 to " + MAX_SHARDS + " shards, not " + count);
        }
        return new RocksDbStore(directory, count);
    }

    @Override
    public String describe() {
        return "RocksDB store at " + directory;
    }

    @Override
    public OnlineTarget target(StoreSchema<?, ?> schema) {
        return new Cells(this, schema);
    }

    @Override
    public Outbox outbox(StoreSchema<?, ?> schema) {
        return new Queues(this, schema);
    }

    @Override
    public OnlineReader openReader(StoreSchema<?, ?> schema) {
        return new RocksDbReader(Path.of(directory), schema);
    }

    @Override
    public void trim(StoreSchema<?, ?> schema, BatchId firstKept) throws IOException {
        try (SharedPrimary.Lease lease = lease(schema)) {
            lease.primary().trim(firstKept.number());
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RocksDbStore store && directory.equals(store.directory);
    }

    @Override
    public int hashCode() {
        return directory.hashCode();
    }

    @Override
    public String toString() {
        return describe();
    }

    private SharedPrimary.Lease lease(StoreSchema<?, ?> schema) throws IOException {
        return SharedPrimary.open(Path.of(directory), schema, shards);
    }

    private record Cells(RocksDbStore store, StoreSchema<?, ?> schema) implements OnlineTarget {
        @Override
        public int shards() {
            return store.shards;
        }

        @Override
        public boolean isEmbedded() {
            return true;
        }

        @Override
        public Ledger open() throws IOException {
            return new RocksDbLedger(store.lease(schema), Primary::shards);
        }
    }

    private record Queues(RocksDbStore store, StoreSchema<?, ?> schema) implements Outbox {
        @Override
        public OnlineTarget intake() {
            return new Intake(store, schema);
        }

        @Override
        public Outbox.Reader openReader() throws IOException {
            return new OutboxReader(store.lease(schema));
        }
    }

    private record Intake(RocksDbStore store, StoreSchema<?, ?> schema) implements OnlineTarget {
        @Override
        public int shards() {
            return 1;
        }

        @Override
        public boolean isEmbedded() {
            return true;
        }

        @Override
        public Ledger open() throws IOException {
            return new RocksDbLedger(store.lease(schema), primary -> List.of(primary.intake()));
        }
    }
}
