package dev.tallybird.bench.workloads;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads a known number of bytes as lines shorter than 64 KiB, waiting for any that have yet to be appended. */
public final class Lines implements Closeable {
    private final InputStream input;
    private final byte[] buffer = new byte[1 << 16];
    private long unread;
    private int position;
    private int limit;

    public Lines(InputStream input, long length) {
        this.input = input;
        this.unread = length;
    }

    /** Opens one core's share of a file. */
    public static Lines ofCore(Path file, int core) {
        try {
            Span span = Span.perCore(file).get(core);
            return new Lines(Channels.newInputStream(FileChannel.open(file).position(span.start())), span.length());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the next line, or null after the last. */
    public @Nullable String next() {
        do {
            for (int end = position; end < limit; end++) {
                if (buffer[end] == '\n') {
                    String line = new String(buffer, position, end - position, UTF_8);
                    position = end + 1;
                    return line;
                }
            }
        } while (fill());
        return null;
    }

    private boolean fill() {
        if (unread == 0) {
            return false;
        }
        limit -= position;
        System.arraycopy(buffer, position, buffer, 0, limit);
        position = 0;
        try {
            int count = input.read(buffer, limit, (int) Math.min(unread, buffer.length - limit));
            if (count < 0) {
                Thread.sleep(1);
            } else {
                limit += count;
                unread -= count;
            }
            return true;
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException("Cannot read the input", e);
        }
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
