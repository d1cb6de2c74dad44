package dev.tallybird.rocksdb;

import dev.tallybird.StoreSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The one {@link Primary} that a directory may have in this process. It is open while anyone holds a lease. */
final class SharedPrimary {
    private static final Map<Path, SharedPrimary> BY_REAL_PATH = new ConcurrentHashMap<>();

    private @Nullable Primary primary;
    private int leases;

    private SharedPrimary() {}

    /** The holder for a directory that exists, by whatever name. */
    static SharedPrimary of(Path directory) throws IOException {
        return BY_REAL_PATH.computeIfAbsent(directory.toRealPath(), unused -> new SharedPrimary());
    }

    /** Opens the store for writing, and creates it if need be. */
    static Lease open(Path directory, StoreSchema<?, ?> schema, int shards) throws IOException {
        if (!Files.exists(directory)) {
            Files.createDirectories(directory);
        }
        return of(directory).lease(directory, schema, shards);
    }

    /** A lease if the store is open for writing already. */
    synchronized @Nullable Lease borrow() {
        return primary == null ? null : newLease(primary);
    }

    private synchronized Lease lease(Path directory, StoreSchema<?, ?> schema, int shards) throws IOException {
        if (primary == null) {
            primary = Primary.open(directory, schema, shards);
        } else {
            primary.descriptor().requireWritableAs(schema, shards, directory);
        }
        return newLease(primary);
    }

    private Lease newLease(Primary open) {
        leases++;
        return new Lease(open);
    }

    private synchronized void release(Primary open) {
        if (--leases == 0) {
            primary = null;
            open.close();
        }
    }

    final class Lease implements AutoCloseable {
        private final Primary leased;
        private final AtomicBoolean closed = new AtomicBoolean();

        private Lease(Primary leased) {
            this.leased = leased;
        }

        Primary primary() {
            if (closed.get()) {
                throw new IllegalStateException(
                        "the store at " + leased.database().directory() + " is closed");
            }
            return leased;
        }

        @Override
        public void close() {
            if (!closed.getAndSet(true)) {
                release(leased);
            }
        }
    }
}
