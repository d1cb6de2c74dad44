package dev.tallybird.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * A file as it stood when it was looked at.
 *
 * @param identity the same under all of the file's names, though a later file may get it again
 * @param stamp the modification time in nanoseconds
 */
record ListedFile(Path path, Object identity, long size, long stamp) {
    static ListedFile of(Path path, BasicFileAttributes attributes) {
        return new ListedFile(
                path,
                Objects.requireNonNullElse(attributes.fileKey(), path),
                attributes.size(),
                attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS));
    }

    /** The regular file at {@code path}, if there is one. */
    static Optional<ListedFile> at(Path path) throws IOException {
        try {
            var attributes = Files.readAttributes(path, BasicFileAttributes.class);
            return attributes.isRegularFile() ? Optional.of(of(path, attributes)) : Optional.empty();
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }
}
