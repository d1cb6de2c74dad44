package dev.tallybird.internal.scratch;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;

/**
 * A private temporary directory. One that a killed process leaves behind is deleted when the next is made: its owner holds a
 * lock on a file in it, which the system drops however the owner ends.
 */
public final class ScratchDirectory implements Closeable {
    private static final String PREFIX = "tallybird-scratch-";
    // Closing any channel to a file drops this process's lock on it, so our own directories must never be tried.
    private static final String OWN_PREFIX =
            PREFIX + Long.toHexString(ProcessHandle.current().pid()) + "-";
    private static final String LOCK = "lock";

    private final Path path;
    private final FileChannel lock;

    private ScratchDirectory(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    public static ScratchDirectory create() throws IOException {
        return createIn(Path.of(System.getProperty("java.io.tmpdir")));
    }

    static ScratchDirectory createIn(Path parent) throws IOException {
        Path path = Files.createTempDirectory(parent, OWN_PREFIX);
        // The file takes its name only once it is locked, so no other process finds it free.
        Path unnamed = path.resolve(LOCK + ".new");
        FileChannel lock = FileChannel.open(unnamed, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        lock.lock();
        Files.move(unnamed, path.resolve(LOCK));
        try (DirectoryStream<Path> others = Files.newDirectoryStream(parent, PREFIX + "*")) {
            for (Path other : others) {
                deleteIfAbandoned(other, path);
            }
        }
        return new ScratchDirectory(path, lock);
    }

    public Path path() {
        return path;
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            delete(path);
        }
    }

    private static void deleteIfAbandoned(Path other, Path own) {
        try {
            if (other.getFileName().toString().startsWith(OWN_PREFIX)
                    || !Files.getOwner(other, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(own))) {
                return;
            }
            try (FileChannel channel = FileChannel.open(other.resolve(LOCK), StandardOpenOption.WRITE)) {
                if (channel.tryLock() != null) {
                    delete(other);
                }
            }
        } catch (IOException | OverlappingFileLockException e) {
            // Someone else is making or deleting it just now. A later run will look again.
        }
    }

    /** Never fails, as an engine may still be tidying up in there. If anything stays, so does the lock's file, for a later run to find. */
    private static void delete(Path directory) {
        File lockFile = directory.resolve(LOCK).toFile();
        if (deleteContents(directory.toFile(), lockFile) && lockFile.delete()) {
            directory.toFile().delete();
        }
    }

    private static boolean deleteContents(File directory, File kept) {
        boolean allGone = true;
        for (File entry : Objects.requireNonNullElse(directory.listFiles(), new File[0])) {
            if (Files.isDirectory(entry.toPath(), LinkOption.NOFOLLOW_LINKS)) {
                deleteContents(entry, kept);
            }
            allGone &= entry.equals(kept) || entry.delete() || !entry.exists();
        }
        return allGone;
    }
}
