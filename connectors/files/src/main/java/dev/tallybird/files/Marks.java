package dev.tallybird.files;

import dev.tallybird.TallybirdException;
import dev.tallybird.source.Position;
import java.io.IOException;
import java.util.HexFormat;
import java.util.zip.CRC32C;

/** Knows a file again by its content: a mark is a version and checksums of the first and last bytes before an offset. */
final class Marks {
    private static final String VERSION = "1:";
    private static final int WINDOW = 1024;

    private Marks() {}

    static Position at(OpenFile file, long offset) throws IOException {
        int length = (int) Math.min(WINDOW, offset);
        return new Position(
                offset,
                VERSION
                        + checksum(file.read(0, length), length)
                        + checksum(file.read(offset - length, length), length));
    }

    /** Whether the file holds what was read up to {@code position}. */
    static boolean holds(OpenFile file, Position position) throws IOException {
        return position.offset() == 0
                || (position.offset() <= file.size()
                        && at(file, position.offset()).mark().equals(position.mark()));
    }

    /** The bytes that {@link #mayHold} needs. */
    static byte[] head(OpenFile file) throws IOException {
        return file.read(0, (int) Math.min(WINDOW, file.size()));
    }

    /** A test that needs no reading, for comparing many files with many positions. */
    static boolean mayHold(byte[] head, Position position) {
        int length = (int) Math.min(WINDOW, position.offset());
        return length <= head.length && position.mark().startsWith(checksum(head, length), VERSION.length());
    }

    static void requireVersion(String partition, Position position) {
        if (position.offset() > 0 && !position.mark().startsWith(VERSION)) {
            throw foreign(partition);
        }
    }

    static TallybirdException foreign(String partition) {
        return new TallybirdException("the stored position of " + partition
                + " was written by another kind of source, or by a newer version of Tallybird");
    }

    private static String checksum(byte[] bytes, int length) {
        var crc = new CRC32C();
        crc.update(bytes, 0, length);
        return HexFormat.of().toHexDigits((int) crc.getValue());
    }
}
