package dev.tallybird.examples.cells;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads dates, instants and epoch numbers, by what is known of their format. */
enum Times {
    /** Refuses a cell that could be read in two ways. */
    EVIDENT,
    DAY_FIRST,
    MONTH_FIRST,
    /** Digits alone are a date, as in 20240131. */
    YEAR_FIRST,
    SECONDS,
    MILLIS,
    /** A number counts days, as in a spreadsheet. */
    EXCEL;

    private static final int MOST_CHARACTERS = 80;

    /** As seconds this is in the year 5138, and as milliseconds in 1973, so real times fall well to one side. */
    private static final long FEWEST_UNITS = 100_000_000_000L;

    // Spreadsheets' day numbers. Those of this century's first half would pass for seconds on 1 January 1970.
    private static final int DAY_OF_1970 = 25_569;
    private static final int DAY_OF_2000 = 36_526;
    private static final int DAY_OF_2050 = 54_789;

    private static final long YEAR_10000 = 253_402_300_800_000L;
    private static final String ISO_SHAPE = "0000-00-00T00:00:00Z";
    private static final long NOT_ISO = Long.MIN_VALUE;

    static Map<String, Times> byName() {
        return Map.of(
                "dmy",
                DAY_FIRST,
                "mdy",
                MONTH_FIRST,
                "ymd",
                YEAR_FIRST,
                "seconds",
                SECONDS,
                "millis",
                MILLIS,
                "excel",
                EXCEL);
    }

    /** Returns milliseconds since 1970. A time with no offset is in {@code zone}, and the earlier if its clocks show it twice. */
    long parse(String text, ZoneId zone) {
        try {
            long millis = usualIso(text, zone);
            if (millis != NOT_ISO) {
                return millis;
            } else if (text.length() > MOST_CHARACTERS) {
                throw notATime();
            }
            return isPlainEpoch(text) ? epoch(BigDecimal.valueOf(Long.parseLong(text)), zone) : spelledOut(text, zone);
        } catch (DateTimeException e) {
            throw new BadCell("is not a time: " + e.getMessage());
        }
    }

    /** 2024-01-31, 2024-01-31 12:00:00 and 2024-01-31T12:00:00Z, read without a regular expression. */
    private static long usualIso(String text, ZoneId zone) {
        int length = text.length();
        if (length != 10 && length != 19 && length != 20) {
            return NOT_ISO;
        }
        for (int i = 0; i < length; i++) {
            char expected = ISO_SHAPE.charAt(i);
            char found = text.charAt(i);
            if (expected == '0' ? !isDigit(found) : found != expected && !(expected == 'T' && found == ' ')) {
                return NOT_ISO;
            }
        }
        LocalDate date = LocalDate.of(pair(text, 0) * 100 + pair(text, 2), pair(text, 5), pair(text, 8));
        LocalTime time =
                length == 10 ? LocalTime.MIDNIGHT : LocalTime.of(pair(text, 11), pair(text, 14), pair(text, 17));
        return millis(date.atTime(time), length == ISO_SHAPE.length() ? ZoneOffset.UTC : zone);
    }

    /** Today's epoch seconds and milliseconds, whose lengths no date without separators has. */
    private static boolean isPlainEpoch(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (!isDigit(text.charAt(i))) {
                return false;
            }
        }
        return text.length() == 10 || text.length() == 13;
    }

    private long spelledOut(String text, ZoneId zone) {
        Matcher compact = Spellings.COMPACT.matcher(text);
        if (compact.matches() && this != SECONDS && this != MILLIS) {
            if (this != YEAR_FIRST && Spellings.NUMBER.matcher(text).matches()) {
                throw new BadCell(
                        "is ambiguous: give --time-format ymd if it is a date, or seconds or millis if it counts from 1970");
            }
            return instant(
                    LocalDate.of(number(compact, "year"), number(compact, "month"), number(compact, "day")),
                    compact,
                    zone);
        }
        if (Spellings.NUMBER.matcher(text).matches()) {
            return epoch(new BigDecimal(text), zone);
        }
        Matcher parts = Spellings.DATE_AND_TIME.matcher(text);
        if (!parts.matches()) {
            throw notATime();
        }
        return instant(
                date(parts.group("first"), parts.group("second"), parts.group("third"), parts.group("gap")),
                parts,
                zone);
    }

    private long epoch(BigDecimal count, ZoneId zone) {
        if (this == YEAR_FIRST) {
            throw new BadCell("is not a date such as 20240131");
        }
        BigDecimal millis = this == MILLIS ? count : count.scaleByPowerOfTen(3);
        if (this == EXCEL) {
            // A time of day is a rounded fraction, which must not fall just short of its hour.
            millis = BigDecimal.valueOf(Math.rint((count.doubleValue() - DAY_OF_1970) * 86_400) * 1000);
        } else if (this != SECONDS && this != MILLIS) {
            if (count.doubleValue() >= DAY_OF_2000 && count.doubleValue() < DAY_OF_2050) {
                throw new BadCell(
                        "is ambiguous: give --time-format excel if it is a spreadsheet's day number, or seconds or millis if it counts from 1970");
            }
            // Too many for seconds means milliseconds, then microseconds, then nanoseconds.
            for (int unit = 0; unit < 3 && Math.abs(millis.doubleValue()) >= FEWEST_UNITS * 1000.0; unit++) {
                millis = millis.scaleByPowerOfTen(-3);
            }
        }
        if (Math.abs(millis.doubleValue()) >= YEAR_10000) {
            throw new BadCell("is too far from 1970 to be a time");
        }
        long whole = millis.setScale(0, RoundingMode.FLOOR).longValueExact();
        // A spreadsheet counts days on the local clock.
        return this == EXCEL ? millis(LocalDateTime.ofEpochSecond(whole / 1000, 0, ZoneOffset.UTC), zone) : whole;
    }

    private LocalDate date(String first, String second, String third, String gap) {
        if (first.length() == 4 && isDigit(first.charAt(0))) {
            return LocalDate.of(digits(first), month(second), digits(third));
        } else if (third.length() != 4) {
            throw new BadCell("is ambiguous: write the year with four digits");
        }
        return isDayFirst(first, second, gap)
                ? LocalDate.of(digits(third), month(second), digits(first))
                : LocalDate.of(digits(third), month(first), digits(second));
    }

    private boolean isDayFirst(String first, String second, String gap) {
        if (!isDigit(first.charAt(0)) || !isDigit(second.charAt(0))) {
            return isDigit(first.charAt(0));
        } else if (this == DAY_FIRST || this == MONTH_FIRST) {
            return this == DAY_FIRST;
        } else if (gap.startsWith(".") || digits(first) > 12 || digits(first) == digits(second)) {
            // Where dates are written with points, the day comes first.
            return true;
        } else if (digits(second) > 12) {
            return false;
        }
        throw new BadCell("is ambiguous: give --time-format dmy if the day comes first, or mdy if the month does");
    }

    private static int month(String text) {
        if (isDigit(text.charAt(0))) {
            return digits(text);
        }
        for (Month month : Month.values()) {
            if (month.name().startsWith(text.toUpperCase(Locale.ROOT))) {
                return month.getValue();
            }
        }
        throw notATime();
    }

    private static long instant(LocalDate date, Matcher parts, ZoneId zone) {
        int hour = number(parts, "hour");
        String half = parts.group("half");
        if (half != null) {
            if (hour < 1 || hour > 12) {
                throw notATime();
            }
            hour = hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
        }
        LocalDateTime local = date.atTime(hour, number(parts, "minute"), number(parts, "seconds"));
        String offset = parts.group("offset");
        String fraction = parts.group("fraction");
        return millis(
                        local,
                        offset != null
                                ? ZoneOffset.of(offset)
                                : requireNonNullElse(parts.group("placed"), "").isEmpty() ? zone : ZoneOffset.UTC)
                + (fraction == null ? 0 : Integer.parseInt(fraction + "00", 0, 3, 10));
    }

    private static long millis(LocalDateTime local, ZoneId zone) {
        return 1000
                * (zone instanceof ZoneOffset offset
                        ? local.toEpochSecond(offset)
                        : local.atZone(zone).toEpochSecond());
    }

    private static int number(Matcher parts, String group) {
        String text = parts.group(group);
        return text == null ? 0 : digits(text);
    }

    private static int digits(String text) {
        if (!isDigit(text.charAt(0))) {
            throw notATime();
        }
        return Integer.parseInt(text);
    }

    private static int pair(String text, int start) {
        return (text.charAt(start) - '0') * 10 + text.charAt(start + 1) - '0';
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }

    private static BadCell notATime() {
        return new BadCell("is not a time; write it as in 2024-01-31, 2024-01-31T12:00:00Z or 1706702400");
    }

    /** Compiled only when a cell needs them. */
    private static final class Spellings {
        private static final String FRACTION = "(?:[.,](?<fraction>\\d{1,9}))?";
        private static final String HALF_AND_ZONE =
                "(?:\\h*(?<half>[ap])\\.?m\\.?)?\\h*(?<placed>Z|(?:UTC|GMT)?(?<offset>[-+]\\d\\d(?::?\\d\\d)?)?)";
        private static final String DAY_OR_MONTH = "\\d{1,4}|[a-z]{3,9}";
        private static final String ORDINAL = "(?:st|nd|rd|th)?";

        static final Pattern NUMBER = Pattern.compile("[-+]?\\d+(?:\\.\\d+)?(?:[eE]\\+?\\d\\d?)?");

        static final Pattern COMPACT = Pattern.compile(
                "(?<year>(?:19|20)\\d\\d)(?<month>0[1-9]|1[0-2])(?<day>0[1-9]|[12]\\d|3[01])"
                        + "(?:T?(?<hour>[01]\\d|2[0-3])(?<minute>[0-5]\\d)(?<seconds>[0-5]\\d)?" + FRACTION
                        + HALF_AND_ZONE + ")?",
                Pattern.CASE_INSENSITIVE);

        static final Pattern DATE_AND_TIME = Pattern.compile(
                "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\\h+)?"
                        + "(?<first>" + DAY_OR_MONTH + ")" + ORDINAL + "(?<gap>[-/.]\\h?|\\h+)"
                        + "(?<second>" + DAY_OR_MONTH + ")" + ORDINAL + "(?:[-/.,]\\h?|\\h+)(?<third>\\d{1,4})"
                        + "(?:(?:[T:]|,?\\h+)(?<hour>\\d\\d?):(?<minute>\\d\\d)(?::(?<seconds>\\d\\d)" + FRACTION + ")?"
                        + HALF_AND_ZONE + ")?",
                Pattern.CASE_INSENSITIVE);
    }
}
