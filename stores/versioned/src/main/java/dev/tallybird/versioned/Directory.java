package dev.tallybird.versioned;

import dev.tallybird.TallybirdException;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.Serializable;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Every call that a store makes to the file system. Names are relative to the root, and separated by slashes. */
record Directory(String root) implements Serializable {
    static Directory of(Path path) {
        return new Directory(path.toAbsolutePath().normalize().toString());
    }

    static Directory parse(String location) {
        try {
            if (location.startsWith("file:")) {
                return of(Path.of(URI.create(location)));
            }
            if (location.isEmpty() || location.contains("://")) {
                throw new IllegalArgumentException("only a path or a file: URI is supported");
            }
            return of(Path.of(location));
        } catch (IllegalArgumentException e) {
            throw new TallybirdException("cannot keep a versioned store at '" + location + "': " + e.getMessage(), e);
        }
    }

    boolean exists(String name) {
        return Files.exists(path(name));
    }

    boolean isFolder(String name) {
        return Files.isDirectory(path(name), LinkOption.NOFOLLOW_LINKS);
    }

    /** A value that changes when the file is replaced, or nothing if there is no such file. */
    Optional<Object> identity(String name) throws IOException {
        try {
            var file = Files.readAttributes(path(name), BasicFileAttributes.class);
            return Optional.of(Arrays.asList(file.fileKey(), file.lastModifiedTime(), file.size()));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    long size(String name) throws IOException {
        return Files.size(path(name));
    }

    /** The names in a folder; none if it does not exist. */
    List<String> list(String folder) throws IOException {
        var names = new ArrayList<String>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(path(folder))) {
            for (Path entry : entries) {
                names.add(entry.getFileName().toString());
            }
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (NotDirectoryException e) {
            throw new TallybirdException("cannot keep a versioned store at " + root + ": it is not a directory", e);
        }
        return names;
    }

    byte[] read(String name) throws IOException {
        try (Input input = open(name)) {
            var bytes = new byte[Math.toIntExact(input.size())];
            input.read(0, bytes, bytes.length);
            return bytes;
        }
    }

    Input open(String name) throws IOException {
        try {
            return new Input(new RandomAccessFile(path(name).toFile(), "r"));
        } catch (FileNotFoundException e) {
            throw Files.notExists(path(name))
                    ? new NoSuchFileException(path(name).toString())
                    : e;
        }
    }

    /** Creates a file that must not exist, and the folders above it. */
    Output create(String name) throws IOException {
        Files.createDirectories(path(name + "/..").normalize());
        return new Output(new FileOutputStream(Files.createFile(path(name)).toFile()));
    }

    /** Gives a file a second name in one step, unless that name is taken. */
    boolean linkIfAbsent(String existing, String name) throws IOException {
        Files.createDirectories(path(name + "/..").normalize());
        try {
            Files.createLink(path(name), path(existing));
            return true;
        } catch (FileAlreadyExistsException e) {
            return false;
        } catch (NoSuchFileException e) {
            throw e;
        } catch (FileSystemException | UnsupportedOperationException e) {
            throw new TallybirdException(
                    "cannot publish at " + root + ", which needs a hard link: " + e.getMessage(), e);
        }
    }

    void replace(String source, String name) throws IOException {
        Files.move(path(source), path(name), StandardCopyOption.ATOMIC_MOVE);
    }

    /** Makes the names in a folder durable, and those in the folders above it as far as the root. */
    void sync(String folder) throws IOException {
        for (Path next = path(folder); next != null && next.startsWith(root); next = next.getParent()) {
            try (FileChannel channel = FileChannel.open(next)) {
                channel.force(true);
            }
        }
    }

    /** Deletes a file or an empty folder, if there is one. */
    void delete(String name) throws IOException {
        try {
            Files.deleteIfExists(path(name));
        } catch (DirectoryNotEmptyException e) {
            // The folder goes with its last file.
        }
    }

    TallybirdException damaged(String name, String reason) {
        return new TallybirdException("the store at " + root + " is damaged: " + name + " " + reason);
    }

    void requireFormat(String name, long found, long supported) {
        if (found != supported) {
            throw new TallybirdException("cannot read the store at " + root + ": " + name + " has format version "
                    + found + ", and this release reads version " + supported);
        }
    }

    private Path path(String name) {
        return Path.of(root, name);
    }

    /** An open file that threads share. It is no channel, which one thread's interruption would close for all. */
    static final class Input implements Closeable {
        private final RandomAccessFile file;

        private Input(RandomAccessFile file) {
            this.file = file;
        }

        synchronized long size() throws IOException {
            return file.length();
        }

        synchronized void read(long position, byte[] into, int length) throws IOException {
            file.seek(position);
            file.readFully(into, 0, length);
        }

        @Override
        public synchronized void close() throws IOException {
            file.close();
        }
    }

    /** A new file, unbuffered. */
    static final class Output implements Closeable {
        private final FileOutputStream file;

        private Output(FileOutputStream file) {
            this.file = file;
        }

        void write(byte[] bytes, int length) throws IOException {
            file.write(bytes, 0, length);
        }

        void sync() throws IOException {
            file.getFD().sync();
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }
}
