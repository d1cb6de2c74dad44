package dev.tallybird.time;

import java.io.Serializable;
import java.time.Instant;

/** The times from {@code start} up to but not including {@code end}. The extreme longs stand for no bound. */
public record DateRange(long start, long end) implements Serializable {
    public static final DateRange ALL = new DateRange(Long.MIN_VALUE, Long.MAX_VALUE);

    public DateRange {
        if (end < start) {
            throw new IllegalArgumentException(
                    "the range ends at " + format(end) + ", before its start at " + format(start));
        }
    }

    public static DateRange of(Instant start, Instant end) {
        return new DateRange(start.toEpochMilli(), end.toEpochMilli());
    }

    public static DateRange from(Instant start) {
        return new DateRange(start.toEpochMilli(), Long.MAX_VALUE);
    }

    public static DateRange until(Instant end) {
        return new DateRange(Long.MIN_VALUE, end.toEpochMilli());
    }

    public boolean hasStart() {
        return start != Long.MIN_VALUE;
    }

    public boolean hasEnd() {
        return end != Long.MAX_VALUE;
    }

    public boolean isEmpty() {
        return start == end;
    }

    public boolean contains(long time) {
        return time >= start && time < end;
    }

    /** The times in both ranges, which may be none. */
    public DateRange intersect(DateRange other) {
        long latestStart = Math.max(start, other.start);
        return new DateRange(latestStart, Math.max(latestStart, Math.min(end, other.end)));
    }

    /** The shortest range that holds both. */
    public DateRange span(DateRange other) {
        return new DateRange(Math.min(start, other.start), Math.max(end, other.end));
    }

    @Override
    public String toString() {
        return equals(ALL) ? "all time" : format(start) + " to " + format(end);
    }

    private static String format(long time) {
        if (time == Long.MIN_VALUE) {
            return "the beginning";
        }
        return time == Long.MAX_VALUE
                ? "the end of time"
                : Instant.ofEpochMilli(time).toString();
    }
}
