package dev.tallybird.examples.weblog;

import dev.tallybird.TallybirdException;
import java.time.DateTimeException;
import java.time.LocalDate;

/**
 * One request in an access log of the common or combined format.
 *
 * @param path without its query
 * @param bytes the size of the response's body, which is 0 where the log has a dash
 */
public record Hit(String client, long time, String path, long bytes) {
    /** The path of a request that names none, such as the {@code "-"} of a connection that timed out. */
    public static final String NO_PATH = "-";

    private static final String TIME_SHAPE = "[00/Mon/0000:00:00:00 +0000] \"";
    private static final String MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";
    private static final int MOST_SIZE_DIGITS = 18;

    /** Reads no further than the size, so a line that is cut short after it still counts. */
    public static Hit parse(String line) {
        int clientEnd = line.indexOf(' ');
        int requestStart = line.indexOf("] \"") + "] \"".length();
        int timeStart = requestStart - TIME_SHAPE.length();
        if (clientEnd <= 0 || timeStart <= clientEnd || line.charAt(timeStart) != '[') {
            throw new TallybirdException(
                    "not a line of an access log, as it lacks a client and a time such as [17/May/2015:10:05:03 +0000]");
        }
        int requestEnd = closingQuote(line, requestStart);
        return new Hit(
                line.substring(0, clientEnd),
                time(line, timeStart),
                path(line, requestStart, requestEnd),
                size(line, requestEnd));
    }

    private static long time(String line, int start) {
        int month = 0;
        while (month < 12 && !line.regionMatches(start + 4, MONTHS, 3 * month, 3)) {
            month++;
        }
        char sign = line.charAt(start + 22);
        try {
            int offset =
                    (sign == '-' ? -60 : 60) * (60 * number(line, start + 23, 2, 18) + number(line, start + 25, 2, 59));
            long day = LocalDate.of(number(line, start + 8, 4, 9999), month + 1, number(line, start + 1, 2, 31))
                    .toEpochDay();
            int seconds = 3600 * number(line, start + 13, 2, 23)
                    + 60 * number(line, start + 16, 2, 59)
                    + number(line, start + 19, 2, 59);
            if (sign != '+' && sign != '-') {
                throw new DateTimeException("its offset has no sign");
            }
            return 1000 * (86_400 * day + seconds - offset);
        } catch (DateTimeException e) {
            throw new TallybirdException(
                    "'" + line.substring(start + 1, start + 27) + "' is not a time such as 17/May/2015:10:05:03 +0000",
                    e);
        }
    }

    private static int number(String line, int start, int digits, int most) {
        int value = 0;
        for (int i = start; i < start + digits; i++) {
            int digit = line.charAt(i) - '0';
            value = 10 * value + digit;
            if (digit < 0 || digit > 9 || value > most) {
                throw new DateTimeException("a field is out of range");
            }
        }
        return value;
    }

    /** Servers put a backslash before a quote or backslash that a client sent. */
    private static int closingQuote(String line, int from) {
        for (int quote = line.indexOf('"', from); quote >= 0; quote = line.indexOf('"', quote + 1)) {
            int escapes = 0;
            while (line.charAt(quote - 1 - escapes) == '\\') {
                escapes++;
            }
            if (escapes % 2 == 0) {
                return quote;
            }
        }
        throw new TallybirdException("the request has no closing quote");
    }

    private static String path(String line, int requestStart, int requestEnd) {
        int start = line.indexOf(' ', requestStart) + 1;
        int end = start;
        while (start > 0 && end < requestEnd && line.charAt(end) != ' ' && line.charAt(end) != '?') {
            end++;
        }
        return end > start ? line.substring(start, end) : NO_PATH;
    }

    private static long size(String line, int requestEnd) {
        int start = line.indexOf(' ', requestEnd + 2) + 1;
        int space = line.indexOf(' ', start);
        int end = space < 0 ? line.length() : space;
        if (start > 0 && end == start + 1 && line.charAt(start) == '-') {
            return 0;
        }
        boolean valid = start > 0 && end > start && end - start <= MOST_SIZE_DIGITS;
        long size = 0;
        for (int i = start; valid && i < end; i++) {
            int digit = line.charAt(i) - '0';
            valid = digit >= 0 && digit <= 9;
            size = 10 * size + digit;
        }
        if (!valid) {
            throw new TallybirdException("the request is not followed by a status and a size");
        }
        return size;
    }
}
