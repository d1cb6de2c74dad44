package dev.tallybird.rocksdb;

import dev.tallybird.StoreSchema;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.KeyBounds;
import dev.tallybird.store.OnlineReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads through this process's writer while there is one, and otherwise through a {@link Follower}. It holds the writer
 * only during a read, so it never keeps another process from writing.
 */
final class RocksDbReader implements OnlineReader {
    private final Path directory;
    private final StoreSchema<?, ?> schema;
    private volatile @Nullable SharedPrimary shared;
    private volatile @Nullable Descriptor accepted;
    private volatile @Nullable Follower idle;
    private volatile boolean closed;

    RocksDbReader(Path directory, StoreSchema<?, ?> schema) {
        this.directory = directory;
        this.schema = schema;
    }

    @Override
    public Snapshot read(List<byte[]> keys) throws IOException {
        try (StoreView view = viewOfPrimary()) {
            if (view != null) {
                return view.find(keys);
            }
        }
        // Taking turns with one follower is far cheaper than opening one for each thread.
        synchronized (this) {
            try (StoreView view = viewOfFollower()) {
                return view == null ? nothing(keys.size()) : view.find(keys);
            }
        }
    }

    @Override
    public Snapshot scan(KeyBounds bounds) throws IOException {
        StoreView view = viewOfPrimary();
        if (view == null) {
            view = viewOfFollower();
        }
        try {
            return view == null ? nothing(1) : view.scan(bounds);
        } catch (IOException | RuntimeException e) {
            try (StoreView unused = view) {
                throw e;
            }
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        dropFollower();
    }

    private @Nullable StoreView viewOfPrimary() throws IOException {
        if (closed) {
            throw new IllegalStateException("the reader is closed");
        }
        SharedPrimary holder = shared;
        if (holder == null) {
            if (Descriptor.read(directory).isEmpty()) {
                return null;
            }
            holder = SharedPrimary.of(directory);
            shared = holder;
        }
        SharedPrimary.Lease lease = holder.borrow();
        if (lease == null) {
            return null;
        }
        if (idle != null) {
            dropFollower();
        }
        return view(lease.primary().database(), lease.primary().descriptor(), lease::close);
    }

    private synchronized @Nullable StoreView viewOfFollower() throws IOException {
        Follower earlier = idle;
        idle = null;
        Follower follower = earlier != null && earlier.catchUp()
                ? earlier
                : Follower.open(directory).orElse(null);
        return follower == null ? null : view(follower.database(), follower.descriptor(), () -> keep(follower));
    }

    @SuppressWarnings("ReferenceEquality") // Only saves checking the same descriptor at every read.
    private StoreView view(Database database, Descriptor descriptor, Runnable release) {
        if (descriptor != accepted) {
            try {
                schema.requireSignature(descriptor.signature(), directory.toString());
            } catch (RuntimeException e) {
                release.run();
                throw e;
            }
            accepted = descriptor;
        }
        return new StoreView(database.view(), descriptor.shards(), release);
    }

    private synchronized void keep(Follower follower) {
        dropFollower();
        idle = follower;
        if (closed) {
            dropFollower();
        }
    }

    private synchronized void dropFollower() {
        Follower follower = idle;
        idle = null;
        if (follower != null) {
            follower.database().close();
        }
    }

    private static Snapshot nothing(int cursors) {
        return new Snapshot(Collections.nCopies(cursors, CellCursor.empty()), Optional.empty(), Optional.empty());
    }
}
