package dev.tallybird.files;

import dev.tallybird.TallybirdException;
import dev.tallybird.function.Fn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses rows that come one at a time, with commas between their fields. Thread-safe. */
final class LooseRows<T> implements Fn<String, T> {
    private static final char SEPARATOR = ',';

    private final String header;
    private final CsvRowParser<T> parser;
    private transient @Nullable Row row;

    LooseRows(String header, CsvRowParser<T> parser) {
        this.header = header;
        this.parser = parser;
        this.row = new Row(header, parser.columns());
    }

    @Override
    public synchronized T apply(String text) {
        if (row == null) {
            row = new Row(header, parser.columns());
        }
        row.fields.split(text);
        row.names.requireFit(row.fields);
        return parser.parse(row);
    }

    private static final class Row implements CsvRow {
        final CsvFields fields;
        final CsvHeader names;
        private final int[] columns;

        Row(String header, List<String> needed) {
            this.fields = new CsvFields(Dialect.ofHeader(SEPARATOR, header));
            this.names = CsvHeader.of(fields, header);
            List<String> missing = names.missing(needed);
            if (!missing.isEmpty()) {
                throw new TallybirdException(
                        "the header '" + header + "' has no column '" + String.join("' or '", missing) + "'");
            }
            this.columns = names.indexesOf(needed);
        }

        @Override
        public String get(int index) {
            return fields.get(columns[index]);
        }

        @Override
        public char separator() {
            return SEPARATOR;
        }
    }
}
