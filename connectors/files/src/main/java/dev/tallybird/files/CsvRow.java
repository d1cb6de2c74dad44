package dev.tallybird.files;

/** The fields of one row that a {@link CsvRowParser} asked for. */
public interface CsvRow {
    /**
     * The text in the column at {@code index} of {@link CsvRowParser#columns}, without its quotes. Spaces before it are
     * dropped only in a file whose header has a space after every separator.
     */
    String get(int index);

    /** The file's separator. Files that use a semicolon often write numbers with a decimal comma. */
    char separator();
}
