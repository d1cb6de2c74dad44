package dev.tallybird.files;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;

/** A file's bytes by offset, wherever they are held. */
interface FileBytes extends Closeable {
    String name();

    byte[] read(long offset, int length) throws IOException;

    /** Bytes of a file that are in memory, where the first has the offset {@code base}. */
    static FileBytes copied(String name, long base, byte[] bytes) {
        return new FileBytes() {
            @Override
            public String name() {
                return name;
            }

            @Override
            public byte[] read(long offset, int length) {
                int start = Math.toIntExact(offset - base);
                return Arrays.copyOfRange(bytes, start, start + length);
            }

            @Override
            public void close() {}
        };
    }
}
