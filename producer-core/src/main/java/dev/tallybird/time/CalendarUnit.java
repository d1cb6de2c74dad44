package dev.tallybird.time;

import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Locale;

/**
 * A way to divide time by the clocks of a zone. The units nest: every edge of one is an edge of all the finer ones.
 *
 * <p>A day starts at the first instant of its date, so it may last 23 or 25 hours. A change of the zone's offset always starts a new
 * hour and minute, so an hour that the clocks show twice is two hours.
 */
public enum CalendarUnit {
    MINUTE,
    HOUR,
    DAY,
    MONTH,
    ALL_TIME;

    /** The stretch of this unit that holds {@code time}. */
    public DateRange around(long time, ZoneId zone) {
        return switch (this) {
            case MINUTE -> onTheClock(time, 60_000, zone.getRules());
            case HOUR -> onTheClock(time, 3_600_000, zone.getRules());
            case DAY, MONTH -> {
                var dates = new CalendarBatcher(this, 1, zone);
                yield dates.rangeOf(dates.batchOf(time));
            }
            case ALL_TIME -> DateRange.ALL;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    private static DateRange onTheClock(long time, long width, ZoneRules rules) {
        Instant instant = Instant.ofEpochMilli(time);
        long elapsed = Math.floorMod(
                Math.floorMod(time, width) + 1000L * rules.getOffset(instant).getTotalSeconds(), width);
        long start = time < Long.MIN_VALUE + elapsed ? Long.MIN_VALUE : time - elapsed;
        long end = time > Long.MAX_VALUE - (width - elapsed) ? Long.MAX_VALUE : time + (width - elapsed);
        // A unit can hold at most one change, and seldom does.
        ZoneOffsetTransition change = rules.nextTransition(Instant.ofEpochMilli(start));
        if (change == null || !change.getInstant().isBefore(Instant.ofEpochMilli(end))) {
            return new DateRange(start, end);
        }
        long changedAt = change.getInstant().toEpochMilli();
        return changedAt <= time ? new DateRange(changedAt, end) : new DateRange(start, changedAt);
    }
}
