package dev.tallybird.files;

/**
 * How a record is divided into fields.
 *
 * @param padded whether the spaces after a separator belong to the separator, as in {@code a, b, c}
 */
record Dialect(char separator, boolean padded) {
    /** Plain lines, in which quotes mean nothing. */
    static final Dialect LINES = new Dialect('\0', false);

    /** A file is padded if its header has separators, and a space after each one that a name follows. */
    static Dialect ofHeader(char separator, String header) {
        var padded = new Dialect(separator, true);
        int end = padded.fieldEnd(header, 0);
        boolean spaced = end < header.length() - 1;
        while (spaced && end < header.length() - 1) {
            spaced = header.charAt(end + 1) == ' ';
            end = padded.fieldEnd(header, afterSpaces(header, end + 1));
        }
        return new Dialect(separator, spaced);
    }

    boolean isLines() {
        return separator == LINES.separator;
    }

    /** The row as it would be without padding. */
    String unpad(String row) {
        if (!padded) {
            return row;
        }
        var plain = new StringBuilder(row.length());
        for (int start = 0; start < row.length(); ) {
            int next = Math.min(row.length(), fieldEnd(row, start) + 1);
            plain.append(row, start, next);
            start = afterSpaces(row, next);
        }
        return plain.toString();
    }

    /** The index of the separator after the field at {@code start}, or the row's length. */
    private int fieldEnd(String row, int start) {
        int next = start;
        while (next < row.length() && row.charAt(next) == '"') {
            int closing = row.indexOf('"', next + 1);
            next = closing < 0 ? row.length() : closing + 1;
        }
        int end = row.indexOf(separator, next);
        return end < 0 ? row.length() : end;
    }

    private static int afterSpaces(String row, int start) {
        int next = start;
        while (next < row.length() && row.charAt(next) == ' ') {
            next++;
        }
        return next;
    }
}
