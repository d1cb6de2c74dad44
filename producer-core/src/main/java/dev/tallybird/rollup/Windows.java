package dev.tallybird.rollup;

import dev.tallybird.Expiry;
import dev.tallybird.TallybirdException;
import dev.tallybird.time.BatchId;
import dev.tallybird.time.Batcher;
import dev.tallybird.time.CalendarUnit;
import dev.tallybird.time.DateRange;
import java.io.Serializable;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The windows of event time that a rollup keeps: some units in one zone, and for how long. The JVM's zone plays no part. Immutable. */
public final class Windows implements Serializable {
    private final ZoneId zone;
    private final List<CalendarUnit> finestFirst;
    private final Map<CalendarUnit, Duration> kept;

    private Windows(ZoneId zone, List<CalendarUnit> finestFirst, Map<CalendarUnit, Duration> kept) {
        this.zone = zone.normalized();
        this.finestFirst = finestFirst;
        this.kept = kept;
    }

    /** Each event counts in its window of every one of {@code units}. */
    public static Windows of(ZoneId zone, CalendarUnit... units) {
        if (units.length == 0) {
            throw new IllegalArgumentException("a rollup needs at least one unit");
        }
        return new Windows(zone, Arrays.stream(units).distinct().sorted().toList(), Map.of());
    }

    /** One window for each key. */
    public static Windows allTime() {
        return of(ZoneOffset.UTC, CalendarUnit.ALL_TIME);
    }

    /**
     * These windows, with those of one unit given up once the batch layer is {@code age} past their end. The store records this, and
     * refuses to change it.
     */
    public Windows keeping(CalendarUnit unit, Duration age) {
        require(unit);
        if (unit == CalendarUnit.ALL_TIME || age.isNegative()) {
            throw new IllegalArgumentException("cannot keep " + unit + " for " + age);
        }
        var ages = new HashMap<>(kept);
        ages.put(unit, age);
        return new Windows(zone, finestFirst, Map.copyOf(ages));
    }

    public ZoneId zone() {
        return zone;
    }

    /** Finest first. */
    public List<CalendarUnit> units() {
        return finestFirst;
    }

    /** The window of {@code unit} that holds {@code time}. */
    public Window at(CalendarUnit unit, Instant time) {
        return at(unit, time.toEpochMilli());
    }

    public DateRange rangeOf(Window window) {
        return window.unit().around(window.start(), zone);
    }

    /** A window's start on the zone's clocks. */
    public ZonedDateTime localStart(Window window) {
        return Instant.ofEpochMilli(window.start()).atZone(zone);
    }

    /** Today in the zone, and the days before it, {@code count} in all. */
    public DateRange lastDays(int count, Clock clock) {
        if (count < 1) {
            throw new IllegalArgumentException("the last " + count + " days are none");
        }
        Batcher days = Batcher.days(1, zone);
        BatchId tomorrow = days.batchOf(clock.millis()).next();
        return new DateRange(days.startOf(new BatchId(tomorrow.number() - count)), days.startOf(tomorrow));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Windows windows && id().equals(windows.id()) && kept.equals(windows.kept);
    }

    @Override
    public int hashCode() {
        return id().hashCode();
    }

    @Override
    public String toString() {
        return id();
    }

    Window at(CalendarUnit unit, long time) {
        require(unit);
        return new Window(unit, unit.around(time, zone).start());
    }

    void require(CalendarUnit unit) {
        if (!finestFirst.contains(unit)) {
            throw new TallybirdException("there are no windows by " + unit + ", only by " + id());
        }
    }

    String id() {
        return finestFirst.stream().map(CalendarUnit::toString).collect(Collectors.joining(", ")) + " in " + zone;
    }

    <K> Expiry<Windowed<K>> expiry() {
        return kept.isEmpty() ? Expiry.never() : new Retention<>(this);
    }

    boolean hasExpired(Window window, long time) {
        Duration age = kept.get(window.unit());
        return age != null
                && Duration.ofMillis(time).minusMillis(rangeOf(window).end()).compareTo(age) >= 0;
    }

    private record Retention<K>(Windows windows) implements Expiry<Windowed<K>> {
        @Override
        public String id() {
            return new TreeMap<>(windows.kept)
                    .entrySet().stream()
                            .map(age -> age.getKey() + " for " + age.getValue())
                            .collect(Collectors.joining(", "));
        }

        @Override
        public boolean hasExpired(Windowed<K> key, long time) {
            return windows.hasExpired(key.window(), time);
        }
    }
}
