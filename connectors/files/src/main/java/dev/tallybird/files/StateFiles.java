package dev.tallybird.files;

import dev.tallybird.TallybirdException;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** Small files that carry a version and a checksum, and the steps that make changes durable. */
final class StateFiles {
    private static final int VERSION = 1;
    private static final int PREFIX_BYTES = 1 + Integer.BYTES;

    private StateFiles() {}

    /** Writes a file durably, though not atomically. */
    static void write(Path path, ByteWriter body) throws IOException {
        var prefix =
                ByteBuffer.allocate(PREFIX_BYTES).put((byte) VERSION).putInt(checksum(body.array(), 0, body.size()));
        try (var channel = FileChannel.open(
                path, StandardOpenOption.CREATE, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING)) {
            OutputStream out = Channels.newOutputStream(channel);
            out.write(prefix.array());
            out.write(body.array(), 0, body.size());
            channel.force(false);
        }
    }

    static ByteReader read(Path path) throws IOException {
        byte[] bytes = Files.readAllBytes(path);
        int start = PREFIX_BYTES;
        if (bytes.length > 0 && bytes[0] != VERSION) {
            throw new TallybirdException(
                    path + " has format version " + bytes[0] + ", but this Tallybird reads version " + VERSION);
        }
        if (bytes.length < start || ByteBuffer.wrap(bytes).getInt(1) != checksum(bytes, start, bytes.length - start)) {
            throw new TallybirdException(path + " is damaged: its checksum does not match");
        }
        return new ByteReader().reset(bytes, start, bytes.length - start);
    }

    /** The first bytes of the body, unchecked, with zeros for any that are missing. */
    static ByteReader peek(Path path, int length) throws IOException {
        int size = PREFIX_BYTES + length;
        try (InputStream in = Files.newInputStream(path)) {
            return new ByteReader().reset(Arrays.copyOf(in.readNBytes(size), size), PREFIX_BYTES, length);
        }
    }

    /** Renames in one step, durably. A file replaces a file, but a directory never replaces one that holds anything. */
    static void rename(Path from, Path directory, String name) throws IOException {
        Files.move(from, directory.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        syncDirectory(directory);
    }

    static void syncDirectory(Path directory) throws IOException {
        try (var channel = FileChannel.open(directory)) {
            channel.force(true);
        }
    }

    static int checksum(byte[] bytes, int offset, int length) {
        var crc = new CRC32C();
        crc.update(bytes, offset, length);
        return (int) crc.getValue();
    }
}
