package dev.tallybird.cli;

import dev.tallybird.rollup.Window;
import dev.tallybird.rollup.Windows;
import dev.tallybird.time.CalendarUnit;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.util.Optional;

/** Names a window by its local start. An hour or minute has its offset too, since the clocks may show it twice. */
final class WindowText {
    private static final String ALL_TIME = "all";
    /** Tells a minute from the hour that starts with it, where a rollup has both. */
    private static final String MINUTE_MARK = "/1m";

    private WindowText() {}

    static String of(Window window, Windows windows) {
        ZonedDateTime start = windows.localStart(window);
        return switch (window.unit()) {
            case MINUTE -> start.toOffsetDateTime() + (windows.units().contains(CalendarUnit.HOUR) ? MINUTE_MARK : "");
            case HOUR -> start.toOffsetDateTime().toString();
            case DAY -> start.toLocalDate().toString();
            case MONTH -> YearMonth.from(start).toString();
            case ALL_TIME -> ALL_TIME;
        };
    }

    /** The window of {@code windows} that {@link #of} names so, if there is one. */
    static Optional<Window> parse(String text, Windows windows) {
        try {
            String time = text.endsWith(MINUTE_MARK) ? text.substring(0, text.length() - MINUTE_MARK.length()) : text;
            Instant start = text.equals(ALL_TIME)
                    ? Instant.EPOCH
                    : time.contains("T")
                            ? OffsetDateTime.parse(time).toInstant()
                            : LocalDate.parse(time.length() == "2024-07".length() ? time + "-01" : time)
                                    .atStartOfDay(windows.zone())
                                    .toInstant();
            return windows.units().stream()
                    .map(unit -> windows.at(unit, start))
                    .filter(window -> of(window, windows).equals(text))
                    .findFirst();
        } catch (DateTimeException | ArithmeticException e) {
            return Optional.empty();
        }
    }
}
