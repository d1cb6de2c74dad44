package dev.tallybird.files;

import dev.tallybird.RecordException;
import dev.tallybird.TallybirdException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds a CSV file's header and separator, by reading its first rows with each separator side by side. */
final class HeaderSearch {
    private static final int MAX_ROWS = 100;
    private static final int MAX_BYTES = 1 << 20;
    private static final int MAX_SHOWN_CHARACTERS = 2000;
    private static final String SEPARATORS = ",;\t|";
    private static final String DECLARATION = "sep=";

    private final OpenFile file;
    private final long end;
    private final boolean clipped;
    private final boolean whole;
    private final List<String> needed;

    /** The row most like the header so far. */
    private @Nullable Candidate best;

    private @Nullable RecordException firstFailure;
    private int rowsWithText;

    HeaderSearch(OpenFile file, long size, boolean whole, List<String> needed) {
        this.file = file;
        this.end = Math.min(size, MAX_BYTES);
        this.clipped = size > MAX_BYTES;
        this.whole = whole && !clipped;
        this.needed = needed;
    }

    /** Returns nothing if the file is blank, or if its header may be yet to come. */
    Optional<Layout> run() throws IOException {
        List<Reading> readings = readings();
        for (int row = 0; row < MAX_ROWS; row++) {
            boolean more = false;
            for (Reading reading : readings) {
                more |= reading.considerNextRow();
            }
            if (best != null && best.missing.isEmpty()) {
                return Optional.of(best.accept());
            }
            if (!more && !clipped) {
                boolean blank = best == null && firstFailure == null;
                boolean titleOnly = !whole && rowsWithText == 1 && best != null && best.header.width() == 1;
                if (blank || titleOnly) {
                    return Optional.empty();
                }
                break;
            }
        }
        throw notFound();
    }

    private List<Reading> readings() throws IOException {
        long start = file.textStart(end);
        String separators = SEPARATORS;
        var first = new Records(file, start, end, Dialect.LINES);
        if (first.advance()) {
            String line = whole || first.hasLineEnd() ? text(first) : "";
            if (line.length() > 2 && line.startsWith("\"") && line.endsWith("\"")) {
                line = line.substring(1, line.length() - 1);
            }
            int length = DECLARATION.length();
            if (line.length() == length + 1 && line.regionMatches(true, 0, DECLARATION, 0, length)) {
                char declared = line.charAt(length);
                if (declared == '"' || declared == Dialect.LINES.separator() || declared > 0x7F) {
                    throw first.blame(new TallybirdException("'" + declared + "' cannot be a separator"));
                }
                separators = String.valueOf(declared);
                start = first.nextOffset();
            }
        }
        var readings = new ArrayList<Reading>();
        for (int i = 0; i < separators.length(); i++) {
            readings.add(new Reading(start, separators.charAt(i)));
        }
        return readings;
    }

    private TallybirdException notFound() {
        if (firstFailure != null && (best == null || best.header.width() < 2)) {
            return firstFailure;
        }
        if (best == null) {
            return new TallybirdException(file.name() + " has no header within its first " + MAX_ROWS + " rows and "
                    + (MAX_BYTES >> 20) + " MiB");
        }
        String columns = String.join(", ", best.header.names().subList(0, best.header.width()));
        if (columns.length() > MAX_SHOWN_CHARACTERS) {
            columns = columns.substring(0, MAX_SHOWN_CHARACTERS) + "...";
        }
        return new TallybirdException(file.name() + " has no column '" + String.join("' or '", best.missing)
                + "'; its columns are " + columns);
    }

    private static String text(Records records) {
        try {
            return records.text();
        } catch (TallybirdException e) {
            throw records.blame(e);
        }
    }

    /** The file as one separator would have it. */
    private final class Reading {
        private final char separator;
        private final Records records;
        private int rows;

        Reading(long start, char separator) {
            this.separator = separator;
            this.records = new Records(file, start, end, new Dialect(separator, false));
        }

        boolean considerNextRow() throws IOException {
            if (!records.advance() || !(whole || records.hasLineEnd())) {
                return false;
            }
            String text = text(records);
            if (isOnlySeparators(text)) {
                return true;
            }
            rowsWithText = Math.max(rowsWithText, ++rows);
            try {
                var dialect = Dialect.ofHeader(separator, text);
                var candidate = new Candidate(
                        new Layout(records.textEnd(), dialect, text), CsvHeader.of(new CsvFields(dialect), text));
                if (candidate.header.width() > 0 && (best == null || candidate.beats(best))) {
                    best = candidate;
                }
            } catch (TallybirdException e) {
                // A title, or a row read with the wrong separator, need not be valid CSV.
                if (firstFailure == null) {
                    firstFailure = records.blame(e);
                }
            }
            return true;
        }

        private boolean isOnlySeparators(String text) {
            for (int i = 0; i < text.length(); i++) {
                if (text.charAt(i) != ' ' && SEPARATORS.indexOf(text.charAt(i)) < 0) {
                    return false;
                }
            }
            return true;
        }
    }

    private final class Candidate {
        private final Layout layout;
        private final CsvHeader header;
        private final List<String> missing;

        Candidate(Layout layout, CsvHeader header) {
            this.layout = layout;
            this.header = header;
            this.missing = header.missing(needed);
        }

        boolean beats(Candidate other) {
            return missing.size() != other.missing.size()
                    ? missing.size() < other.missing.size()
                    : header.width() > other.header.width();
        }

        Layout accept() {
            try {
                header.indexesOf(needed);
            } catch (TallybirdException ambiguous) {
                throw new TallybirdException(file.name() + ": " + ambiguous.getMessage(), ambiguous);
            }
            return layout;
        }
    }
}
