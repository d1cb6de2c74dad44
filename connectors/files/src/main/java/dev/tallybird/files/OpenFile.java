package dev.tallybird.files;

import dev.tallybird.TallybirdException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;

/** A file that is open for reading at any offset. */
final class OpenFile implements FileBytes {
    /** The JDK copies each read through a native buffer of the same size, and keeps that buffer. */
    static final int READ_BYTES = 128 << 10;

    private final String name;
    private final FileChannel channel;

    OpenFile(Path path) throws IOException {
        this.name = path.toString();
        try {
            this.channel = FileChannel.open(path);
        } catch (AccessDeniedException e) {
            throw new TallybirdException("there is no permission to read " + path, e);
        }
    }

    @Override
    public String name() {
        return name;
    }

    long size() throws IOException {
        return channel.size();
    }

    @Override
    public byte[] read(long offset, int length) throws IOException {
        byte[] bytes = new byte[length];
        read(offset, bytes, 0, length);
        return bytes;
    }

    void read(long offset, byte[] target, int targetOffset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            var slice = ByteBuffer.wrap(target, targetOffset + done, Math.min(READ_BYTES, length - done));
            int count = channel.read(slice, offset + done);
            if (count < 0) {
                throw new EOFException(name + " became shorter while it was read: bytes " + (offset + done) + " to "
                        + (offset + length) + " are gone");
            }
            done += count;
        }
    }

    /** Where the text starts, which is after any byte order mark. Refuses what is plainly not UTF-8 text. */
    int textStart(long size) throws IOException {
        byte[] head = read(0, (int) Math.min(4, size));
        if (startsWith(head, 0x1F, 0x8B)) {
            throw new TallybirdException(name + " is compressed with gzip; unpack it first");
        }
        boolean alternatesZeros =
                head.length == 4 && (head[0] == 0 ? head[1] != 0 && head[2] == 0 : head[1] == 0 && head[3] == 0);
        if (startsWith(head, 0xFF, 0xFE) || startsWith(head, 0xFE, 0xFF) || alternatesZeros) {
            throw new TallybirdException(name + " is UTF-16; save it as UTF-8");
        }
        return startsWith(head, 0xEF, 0xBB) && head.length > 2 && head[2] == (byte) 0xBF ? 3 : 0;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    private static boolean startsWith(byte[] head, int first, int second) {
        return head.length >= 2 && head[0] == (byte) first && head[1] == (byte) second;
    }
}
