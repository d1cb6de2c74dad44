package dev.tallybird.examples.cells;

import dev.tallybird.TallybirdException;
import dev.tallybird.files.CsvRow;
import dev.tallybird.job.JobArguments;
import dev.tallybird.job.JobOption;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Map;

/** Reads a cell, or says which column and value could not be read. */
public final class Cells implements Serializable {
    public static final JobOption DECIMAL = new JobOption(
            "--decimal", "point|comma", "the decimal mark, for numbers such as 1,234 that could have either");
    public static final JobOption TIME_FORMAT = new JobOption(
            "--time-format",
            "F",
            "dmy, mdy, ymd, seconds, millis or excel, for times such as 01/02/2024 that read two ways");

    private static final int LONGEST_QUOTED_CELL = 60;

    private final Decimals decimals;
    private final Times times;
    private final ZoneId zone;

    /** Reads as {@link #DECIMAL} and {@link #TIME_FORMAT} say, and otherwise only what has one meaning. Times with no offset are in {@code zone}. */
    public Cells(JobArguments arguments, ZoneId zone) {
        this.zone = zone;
        this.decimals = arguments
                .choose(DECIMAL, Map.of("point", Decimals.POINT, "comma", Decimals.COMMA))
                .orElse(Decimals.EVIDENT);
        this.times = arguments.choose(TIME_FORMAT, Times.byName()).orElse(Times.EVIDENT);
    }

    public ZoneId zone() {
        return zone;
    }

    /** The number in a cell of {@code row}, whose separator hints at the decimal mark. */
    public BigDecimal number(String column, String cell, CsvRow row) {
        try {
            return decimals.parse(cell.strip(), row.separator() == ';');
        } catch (BadCell e) {
            throw blame(column, cell, e);
        }
    }

    /** The time in a cell, in milliseconds since 1970. */
    public long millis(String column, String cell) {
        try {
            return times.parse(cell.strip(), zone);
        } catch (BadCell e) {
            throw blame(column, cell, e);
        }
    }

    private static TallybirdException blame(String column, String cell, BadCell problem) {
        String shown = cell.length() > LONGEST_QUOTED_CELL ? cell.substring(0, LONGEST_QUOTED_CELL) + "..." : cell;
        return new TallybirdException(
                "column '" + column + "': '" + shown.replaceAll("\\p{Cntrl}", " ") + "' " + problem.getMessage(),
                problem);
    }
}
