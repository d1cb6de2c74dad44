package dev.tallybird.files;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.tallybird.TallybirdException;
import java.io.Reader;
import java.util.Arrays;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Splits one row at a time with FastCSV, making strings only of the fields that are wanted. */
final class CsvFields {
    private final Dialect dialect;
    private final Feed feed = new Feed();
    private Iterator<Boolean> parser;
    private boolean @Nullable [] wanted;
    private String[] values = new String[16];
    private int count;
    private int width;

    CsvFields(Dialect dialect) {
        this.dialect = dialect;
        this.parser = newParser();
    }

    void keepOnly(int[] columns) {
        boolean[] kept = new boolean[values.length];
        for (int column : columns) {
            kept[column] = true;
        }
        wanted = kept;
    }

    /** Takes the text of one row, without its line end. A bad row does no harm to the next. */
    void split(String row) {
        count = 0;
        width = 0;
        feed.row = dialect.unpad(row);
        feed.position = 0;
        try {
            parser.next();
        } catch (CsvParseException e) {
            parser = newParser();
            throw e.getCause() instanceof TallybirdException unclosed
                    ? unclosed
                    : new TallybirdException(
                            "text follows the closing quote of a field; a quote inside quotes must be doubled", e);
        }
    }

    int count() {
        return count;
    }

    /** The number of fields without the blank ones at the end. */
    int width() {
        return width;
    }

    String get(int column) {
        return column < count ? values[column] : "";
    }

    private Iterator<Boolean> newParser() {
        return CsvReader.builder()
                .fieldSeparator(dialect.separator())
                .skipEmptyLines(false)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .maxBufferSize(2 * Records.MAX_RECORD_BYTES)
                .build(new Collector(), feed)
                .iterator();
    }

    private final class Collector extends AbstractBaseCsvCallbackHandler<Boolean> {
        @Override
        protected void handleField(int column, char[] buffer, int offset, int length, boolean quoted) {
            count = column + 1;
            for (int i = offset; i < offset + length; i++) {
                if (buffer[i] > ' ') {
                    width = count;
                    break;
                }
            }
            if (wanted == null || (column < wanted.length && wanted[column])) {
                if (column == values.length) {
                    values = Arrays.copyOf(values, 2 * column);
                }
                values[column] = new String(buffer, offset, length);
            }
        }

        @Override
        protected Boolean buildRecord() {
            return true;
        }
    }

    /** Gives the parser one row and a line end. It asks for more only if that line end is inside quotes. */
    private static final class Feed extends Reader {
        private String row = "";
        private int position;

        @Override
        public int read(char[] target, int offset, int length) {
            if (position > row.length()) {
                throw new TallybirdException("a quote in this row is never closed");
            }
            int given = Math.min(length, row.length() - position);
            row.getChars(position, position + given, target, offset);
            if (given < length) {
                // Not LF, which FastCSV takes for the rest of a CRLF if the last field has a lone CR in quotes.
                target[offset + given++] = '\r';
            }
            position += given;
            return given;
        }

        @Override
        public void close() {}
    }
}
