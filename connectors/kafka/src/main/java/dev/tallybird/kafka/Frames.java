package dev.tallybird.kafka;

import dev.tallybird.TallybirdException;
import dev.tallybird.codec.ByteWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Reads a range of an archive's file. A frame is a length and a checksum, and then whole records. */
final class Frames implements Blocks {
    static final int FULL_BYTES = 1 << 16;
    private static final int HEADER_BYTES = 2 * Integer.BYTES;

    private final Path path;
    private final FileChannel channel;
    private final long end;
    private long position;

    Frames(Path path, long start, long end) throws IOException {
        requireLength(path, end);
        this.path = path;
        this.channel = FileChannel.open(path);
        this.position = start;
        this.end = end;
    }

    static void write(ByteWriter records, ByteWriter out) {
        out.writeFixedLong((long) records.size() << Integer.SIZE | checksum(records.array(), 0, records.size()));
        out.writeBytes(records.array(), 0, records.size());
    }

    static long checksum(byte[] bytes, int offset, int length) {
        var crc = new CRC32C();
        crc.update(bytes, offset, length);
        return crc.getValue();
    }

    static void requireLength(Path path, long committed) throws IOException {
        long size = Files.exists(path) ? Files.size(path) : 0;
        if (size < committed) {
            throw new TallybirdException(path + " is gone or cut short: it has " + size + " bytes, but " + committed
                    + " were archived. Restore it");
        }
    }

    @Override
    public byte @Nullable [] next() throws IOException {
        if (position == end) {
            return null;
        }
        ByteBuffer header = read(position, HEADER_BYTES);
        int length = header.getInt();
        byte[] records = read(position + HEADER_BYTES, length).array();
        if (header.getInt() != (int) checksum(records, 0, length)) {
            throw damaged();
        }
        position += HEADER_BYTES + length;
        return records;
    }

    /** Passes at least one frame and about {@code bytes} of them unread, and returns the offset after them. */
    long skip(long bytes) throws IOException {
        if (bytes >= end - position) {
            position = end;
            return end;
        }
        long goal = position + bytes;
        do {
            int length = read(position, HEADER_BYTES).getInt();
            requireWithin(position + HEADER_BYTES, length);
            position += HEADER_BYTES + length;
        } while (position < goal);
        return position;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    private ByteBuffer read(long offset, int length) throws IOException {
        requireWithin(offset, length);
        var buffer = ByteBuffer.allocate(length);
        while (buffer.hasRemaining()) {
            if (channel.read(buffer, offset + buffer.position()) < 0) {
                throw damaged();
            }
        }
        return buffer.flip();
    }

    private void requireWithin(long offset, int length) {
        if (length <= 0 || length > end - offset) {
            throw damaged();
        }
    }

    private TallybirdException damaged() {
        return new TallybirdException(path + " is damaged in the frame at byte " + position);
    }
}
