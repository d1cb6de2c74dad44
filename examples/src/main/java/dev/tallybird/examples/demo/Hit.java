package dev.tallybird.examples.demo;

import dev.tallybird.TallybirdException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** One request in an access log of the common or combined format. */
record Hit(String page, long time) {
    static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("dd/MMM/uuuu:HH:mm:ss Z", Locale.ENGLISH);

    /** The page of a request that names none, such as the {@code "-"} of a connection that timed out. */
    static final String NO_PAGE = "-";

    /** Reads no further than the request's path, so a line that is cut short after it still counts. */
    static Hit parse(String line) {
        int timeEnd = line.indexOf("] \"");
        int timeStart = line.lastIndexOf('[', timeEnd);
        if (timeStart < 0) {
            throw new TallybirdException("not a line of an access log");
        }
        long time = OffsetDateTime.parse(line.substring(timeStart + 1, timeEnd), TIME)
                .toInstant()
                .toEpochMilli();
        int methodEnd = endOfToken(line, timeEnd + 3, " \"");
        int pageEnd = line.startsWith(" ", methodEnd) ? endOfToken(line, methodEnd + 1, " \"?") : methodEnd;
        return new Hit(pageEnd > methodEnd + 1 ? line.substring(methodEnd + 1, pageEnd) : NO_PAGE, time);
    }

    private static int endOfToken(String line, int start, String delimiters) {
        int end = start;
        while (end < line.length() && delimiters.indexOf(line.charAt(end)) < 0) {
            end++;
        }
        return end;
    }
}
