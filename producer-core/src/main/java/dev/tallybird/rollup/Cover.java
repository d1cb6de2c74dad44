package dev.tallybird.rollup;

import dev.tallybird.TallybirdException;
import dev.tallybird.store.Coverage;
import dev.tallybird.time.CalendarUnit;
import dev.tallybird.time.DateRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The fewest windows that make up a range of time: as many of the coarsest as fit, and finer ones at its two ends. */
final class Cover {
    private final Windows windows;
    /** In the order of time. */
    private final List<Stretch> stretches = new ArrayList<>();

    /**
     * Finds the windows.
     *
     * @throws TallybirdException if an end of the range is inside one of the finest windows
     */
    Cover(Windows windows, DateRange range) {
        this.windows = windows;
        add(range, windows.units().size() - 1);
    }

    boolean contains(Window window) {
        return stretches.stream()
                .anyMatch(stretch ->
                        stretch.unit() == window.unit() && stretch.range().contains(window.start()));
    }

    /** The windows in the order of time, unless there are more than {@code limit}. */
    Optional<List<Window>> list(int limit) {
        var all = new ArrayList<Window>();
        for (Stretch stretch : stretches) {
            for (long start = stretch.range().start();
                    start < stretch.range().end();
                    start = stretch.unit().around(start, windows.zone()).end()) {
                if (all.size() == limit) {
                    return Optional.empty();
                }
                all.add(new Window(stretch.unit(), start));
            }
        }
        return Optional.of(all);
    }

    /** Fails if a read with this coverage has given up any of the windows. */
    void requireKept(Coverage coverage) {
        coverage.offline()
                .ifPresent(version -> stretches.stream()
                        .filter(stretch -> windows.hasExpired(
                                new Window(stretch.unit(), stretch.range().start()),
                                version.covered().end()))
                        .findFirst()
                        .ifPresent(stretch -> {
                            throw new TallybirdException(
                                    "the answer needs windows by " + stretch.unit() + " for " + stretch.range()
                                            + ", and the oldest of them are no longer kept. Ask for a later range, or for one made of coarser windows");
                        }));
    }

    private void add(DateRange range, int level) {
        if (range.isEmpty()) {
            return;
        }
        if (level < 0) {
            CalendarUnit finest = windows.units().get(0);
            throw new TallybirdException(
                    "a range must start and end between windows, but " + range + " is only part of "
                            + (finest == CalendarUnit.ALL_TIME
                                    ? "all time, which is the only window"
                                    : "a whole " + finest + " in " + windows.zone()));
        }
        CalendarUnit unit = windows.units().get(level);
        DateRange first = unit.around(range.start(), windows.zone());
        long start = first.start() == range.start() ? range.start() : first.end();
        long end = range.hasEnd() ? unit.around(range.end(), windows.zone()).start() : range.end();
        if (start >= end) {
            add(range, level - 1);
            return;
        }
        add(new DateRange(range.start(), start), level - 1);
        stretches.add(new Stretch(unit, new DateRange(start, end)));
        add(new DateRange(end, range.end()), level - 1);
    }

    private record Stretch(CalendarUnit unit, DateRange range) {}
}
