package dev.tallybird.files;

import dev.tallybird.TallybirdException;
import java.io.IOException;

/**
 * What the start of a file says about how to read the rest, and where the rest can be cut.
 *
 * @param bodyStart the offset after the byte order mark, or after the header's text
 * @param header the header row's text, or nothing for plain lines
 */
record Layout(long bodyStart, Dialect dialect, String header) {
    static Layout ofLines(OpenFile file, long size) throws IOException {
        return new Layout(file.textStart(size), Dialect.LINES, "");
    }

    /**
     * Where the first record starts for a reader that stopped at {@code offset}, which may have been before all or part
     * of a line end was written.
     */
    long resume(OpenFile file, long offset, long end) throws IOException {
        if (offset == 0) {
            return bodyStart;
        }
        byte[] around = file.read(offset - 1, (int) Math.min(3, end - offset + 1));
        if (around.length == 1 || around[0] == '\n') {
            return offset;
        }
        if (around[0] == '\r') {
            return around[1] == '\n' ? offset + 1 : offset;
        }
        if (around[1] != '\r' && around[1] != '\n') {
            throw new TallybirdException(new Places(file.name()).at(offset)
                    + ": this line was counted as whole when the file ended at byte " + offset
                    + " with no line end, but it has since been continued");
        }
        return offset + (around[1] == '\r' && around.length == 3 && around[2] == '\n' ? 2 : 1);
    }

    /**
     * The end of about {@code size} bytes of whole records from {@code start}, or {@code start} if there is none. Stops
     * short of a record that is too long.
     *
     * @param endIsBoundary whether a record that reaches {@code end} is whole without a line end
     * @throws RecordException if the first record is too long
     */
    long cut(OpenFile file, long start, long size, long end, boolean endIsBoundary) throws IOException {
        if (end - start <= size && endIsBoundary) {
            return end;
        }
        long goal = start + Math.min(Math.max(1, size), end - start);
        if (dialect.isLines() && goal > start) {
            // Any line end is a boundary, so the lines before the goal need no look.
            var rest = new Records(file, goal - 1, end, dialect);
            try {
                if (rest.advance() && rest.hasLineEnd()) {
                    return rest.nextOffset();
                }
            } catch (TallybirdException tooLong) {
                return scan(file, start, goal, end, endIsBoundary);
            }
        }
        return scan(file, start, goal, end, endIsBoundary);
    }

    private long scan(OpenFile file, long start, long goal, long end, boolean endIsBoundary) throws IOException {
        var records = new Records(file, start, end, dialect);
        long reached = start;
        try {
            while (reached < goal && records.advance() && (endIsBoundary || records.hasLineEnd())) {
                reached = records.nextOffset();
            }
        } catch (TallybirdException tooLong) {
            if (reached == start) {
                throw records.blame(tooLong);
            }
        }
        return reached;
    }
}
