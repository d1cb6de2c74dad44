package dev.tallybird.files;

import dev.tallybird.function.EventTime;
import dev.tallybird.function.Fn;
import dev.tallybird.source.Source;

/**
 * Local UTF-8 CSV files, each with its own header. Locations are as for {@link TextFiles}.
 *
 * <p>The header is the first row that holds all the needed columns, and it shows which separator the file uses. Column
 * names match ignoring case and surrounding spaces. Blank rows and repeated headers are skipped.
 */
public final class CsvFiles {
    private CsvFiles() {}

    /** An event for each row below the header. */
    public static <T> Source<T> parsed(String location, CsvRowParser<T> parser, EventTime<? super T> time) {
        return new FileSource<>(Location.of(location), new CsvFormat<>(parser, time));
    }

    /**
     * Parses rows that are in no file, such as a topic's records. Commas separate the fields.
     *
     * @throws dev.tallybird.TallybirdException if {@code header} lacks a column that the parser needs
     */
    public static <T> Fn<String, T> rowsUnder(String header, CsvRowParser<T> parser) {
        return new LooseRows<>(header, parser);
    }
}
