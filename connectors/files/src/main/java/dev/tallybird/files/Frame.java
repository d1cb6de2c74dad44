package dev.tallybird.files;

import dev.tallybird.RecordException;
import dev.tallybird.codec.ByteWriter;
import java.io.IOException;
import java.nio.ByteBuffer;

/** The header before some whole records of a timed file. It has a checksum of its own, so a reader can hop by it. */
record Frame(int length, int checksum) {
    static final int HEADER_BYTES = 3 * Integer.BYTES;
    private static final int CHECKED_BYTES = 2 * Integer.BYTES;

    static Frame around(ByteWriter records) {
        return new Frame(records.size(), StateFiles.checksum(records.array(), 0, records.size()));
    }

    /** Reads the header at {@code offset} of a frame that must end by {@code end}. */
    static Frame at(FileBytes file, long offset, long end) throws IOException {
        if (end - offset < HEADER_BYTES) {
            throw damaged(file, offset);
        }
        var header = ByteBuffer.wrap(file.read(offset, HEADER_BYTES));
        var frame = new Frame(header.getInt(), header.getInt());
        if (header.getInt() != StateFiles.checksum(header.array(), 0, CHECKED_BYTES) || frame.size() > end - offset) {
            throw damaged(file, offset);
        }
        return frame;
    }

    /** The end of about {@code size} bytes of frames from {@code start}, and the last of them. There is at least one. */
    static Cut cut(FileBytes file, long start, long size, long end) throws IOException {
        long reached = start;
        while (true) {
            Frame frame = at(file, reached, end);
            reached += frame.size();
            if (reached == end || reached - start >= size) {
                return new Cut(reached, frame);
            }
        }
    }

    byte[] header() {
        var header = ByteBuffer.allocate(HEADER_BYTES).putInt(length).putInt(checksum);
        return header.putInt(StateFiles.checksum(header.array(), 0, CHECKED_BYTES))
                .array();
    }

    long size() {
        return HEADER_BYTES + (long) length;
    }

    /** Reads and checks the records of this frame, whose header is at {@code offset}. */
    byte[] records(FileBytes file, long offset) throws IOException {
        byte[] records = file.read(offset + HEADER_BYTES, length);
        if (StateFiles.checksum(records, 0, length) != checksum) {
            throw damaged(file, offset);
        }
        return records;
    }

    private static RecordException damaged(FileBytes file, long offset) {
        return new RecordException(
                file.name() + " is damaged: the checksum of the frame at byte " + offset + " does not match", null);
    }

    record Cut(long end, Frame last) {}
}
