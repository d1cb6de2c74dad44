package dev.tallybird.bench.loop;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes result rows without making a string of them. Numbers must not be negative. */
final class RowBuffer implements Closeable {
    private static final int FLUSH_AT = 1 << 16;

    private final OutputStream out;
    private final byte[] buffer = new byte[2 * FLUSH_AT];
    private final byte[] digits = new byte[19];
    private int length;

    RowBuffer(Path folder, int part) throws IOException {
        out = Files.newOutputStream(Files.createDirectories(folder).resolve("part-" + part));
    }

    void bytes(byte[] bytes, int start, int count) {
        System.arraycopy(bytes, start, buffer, length, count);
        length += count;
    }

    void packed(long word, int count) {
        for (int index = 0; index < count; index++) {
            buffer[length++] = (byte) (word >>> (Byte.SIZE * index));
        }
    }

    void number(long number) {
        int start = digits.length;
        long rest = number;
        do {
            digits[--start] = (byte) ('0' + rest % 10);
            rest /= 10;
        } while (rest != 0);
        bytes(digits, start, digits.length - start);
    }

    void column(long number) {
        buffer[length++] = '\t';
        number(number);
    }

    void endRow() throws IOException {
        buffer[length++] = '\n';
        if (length >= FLUSH_AT) {
            out.write(buffer, 0, length);
            length = 0;
        }
    }

    @Override
    public void close() throws IOException {
        try (out) {
            out.write(buffer, 0, length);
        }
    }
}
