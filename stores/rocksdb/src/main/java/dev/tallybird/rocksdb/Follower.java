package dev.tallybird.rocksdb;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A store as a process that does not write it sees it. Used by one thread at a time.
 *
 * <p>RocksDB reads its manifest and then its logs, and overlooks a log that the writer flushed and deleted in between,
 * which leaves a hole. The writer deletes a file only after it has changed the manifest. So a state is trusted only if
 * the manifest stood still while it was read, and a follower is replaced once the manifest has changed.
 */
record Follower(Database database, Descriptor descriptor, List<Object> manifest) {
    private static final int ATTEMPTS = 200;

    /** Opens the store as it is now, if it exists. */
    static Optional<Follower> open(Path directory) throws IOException {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            List<Object> manifest = manifestState(directory);
            Descriptor descriptor = Descriptor.read(directory).orElse(null);
            if (descriptor == null) {
                return Optional.empty();
            }
            try {
                var follower = new Follower(new Database(directory, Database.Mode.FOLLOW), descriptor, manifest);
                if (follower.catchUp()) {
                    return Optional.of(follower);
                }
            } catch (IOException e) {
                if (manifest.equals(manifestState(directory))) {
                    throw e;
                }
            }
        }
        throw new IOException("the store at " + directory + " changed under each of " + ATTEMPTS + " attempts to read");
    }

    /** Takes in the latest commits. If that cannot be done, closes this follower and returns false. */
    boolean catchUp() throws IOException {
        boolean current = false;
        try {
            if (isCurrent()) {
                database.catchUp();
                current = isCurrent();
            }
        } catch (IOException e) {
            if (isCurrent()) {
                throw e;
            }
        } finally {
            if (!current) {
                database.close();
            }
        }
        return current;
    }

    private boolean isCurrent() throws IOException {
        return manifest.equals(manifestState(database.directory()));
    }

    private static List<Object> manifestState(Path directory) throws IOException {
        Path folder = Database.folder(directory);
        String name = "";
        try {
            name = Files.readString(folder.resolve("CURRENT")).strip();
            var file = Files.readAttributes(folder.resolve(name), BasicFileAttributes.class);
            return Arrays.asList(name, file.fileKey(), file.size(), file.lastModifiedTime());
        } catch (NoSuchFileException e) {
            return List.of(name);
        }
    }
}
