package dev.tallybird.files;

import dev.tallybird.TallybirdException;
import dev.tallybird.function.EventTime;
import dev.tallybird.source.Events;
import java.io.IOException;
import java.util.Optional;

/** Each row below a header, through a parser. */
record CsvFormat<T>(CsvRowParser<T> parser, EventTime<? super T> time) implements Format<T> {
    @Override
    public Optional<Layout> inspect(OpenFile file, long size, boolean whole) throws IOException {
        return new HeaderSearch(file, size, whole, parser.columns()).run();
    }

    @Override
    public Events<T> events(Layout layout, Records records) {
        return new Rows(layout, records);
    }

    private final class Rows extends ParsedEvents<T> implements CsvRow {
        private final Layout layout;
        private final CsvFields fields;
        private final CsvHeader header;
        private final int[] columns;
        private final String markedHeader;

        Rows(Layout layout, Records records) {
            super(records, time);
            this.layout = layout;
            this.fields = new CsvFields(layout.dialect());
            this.header = CsvHeader.of(fields, layout.header());
            this.columns = header.indexesOf(parser.columns());
            this.markedHeader = '\uFEFF' + layout.header();
            fields.keepOnly(columns);
        }

        @Override
        boolean accept(String text) {
            // With one column, a row that equals the header is as likely to be data.
            if (header.width() > 1 && (text.equals(layout.header()) || text.equals(markedHeader))) {
                return false;
            }
            try {
                fields.split(text);
            } catch (TallybirdException badQuotes) {
                if (text.strip().lines().count() > 1) {
                    records.doubtEnd();
                }
                throw badQuotes;
            }
            if (fields.width() == 0) {
                return false;
            }
            header.requireFit(fields);
            return true;
        }

        @Override
        T parse(String text) {
            return parser.parse(this);
        }

        @Override
        public String get(int index) {
            return fields.get(columns[index]);
        }

        @Override
        public char separator() {
            return layout.dialect().separator();
        }
    }
}
