package dev.tallybird.rollup;

import dev.tallybird.time.CalendarUnit;
import java.io.Serializable;

/**
 * One minute, hour, day or month, or all time. {@link Windows} knows its zone, and so its end.
 *
 * @param start in milliseconds since 1970-01-01T00:00Z
 */
public record Window(CalendarUnit unit, long start) implements Serializable {}
