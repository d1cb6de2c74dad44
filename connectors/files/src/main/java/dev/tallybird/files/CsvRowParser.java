package dev.tallybird.files;

import dev.tallybird.function.Fn;
import java.io.Serializable;
import java.util.List;

/** Makes an event of a CSV row. Thread-safe. */
public interface CsvRowParser<T> extends Serializable {
    /** The names of the columns that {@link #parse} needs, in the order in which it numbers them. */
    List<String> columns();

    /** Makes the event, never null. The row is valid only during the call. */
    T parse(CsvRow row);

    /** A parser that applies {@code parser} to the named columns. */
    static <T> CsvRowParser<T> of(List<String> columns, Fn<CsvRow, T> parser) {
        List<String> names = List.copyOf(columns);
        return new CsvRowParser<>() {
            @Override
            public List<String> columns() {
                return names;
            }

            @Override
            public T parse(CsvRow row) {
                return parser.apply(row);
            }
        };
    }
}
