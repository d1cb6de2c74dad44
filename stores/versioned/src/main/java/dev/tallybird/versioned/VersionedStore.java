package dev.tallybird.versioned;

import dev.tallybird.StoreSchema;
import dev.tallybird.store.OfflineReader;
import dev.tallybird.store.OfflineStore;
import dev.tallybird.target.BatchTarget;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * An offline store in a directory. Each batch run adds a layer of immutable files and publishes a numbered version in
 * one atomic step, in which it also merges layers and drops expired keys when that is due. The last three versions are retained. Any number of processes may read while one publishes.
 *
 * <p>The file system must have hard links, which is how only one of two racing runs can win.
 */
public final class VersionedStore implements OfflineStore {
    private final Directory directory;

    private VersionedStore(Directory directory) {
        this.directory = directory;
    }

    /** The store in {@code directory}, which need not exist yet. */
    public static VersionedStore at(Path directory) {
        return new VersionedStore(Directory.of(directory));
    }

    /**
     * The store at a path or a {@code file:} URI.
     *
     * @throws dev.tallybird.TallybirdException for any other scheme
     */
    public static VersionedStore at(String location) {
        return new VersionedStore(Directory.parse(location));
    }

    @Override
    public String describe() {
        return "versioned store at " + directory.root();
    }

    @Override
    public BatchTarget target(StoreSchema<?, ?> schema) {
        return new VersionedTarget(new History(directory, schema));
    }

    @Override
    public OfflineReader openReader(StoreSchema<?, ?> schema) {
        return new VersionedReader(new History(directory, schema));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof VersionedStore store && directory.equals(store.directory);
    }

    @Override
    public int hashCode() {
        return directory.hashCode();
    }

    @Override
    public String toString() {
        return describe();
    }
}
