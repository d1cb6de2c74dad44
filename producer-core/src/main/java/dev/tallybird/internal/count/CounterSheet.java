package dev.tallybird.internal.count;

import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Gathers what a task's functions add to their counters. Owned by one thread. */
public final class CounterSheet {
    private static final ThreadLocal<CounterSheet> CURRENT = new ThreadLocal<>();

    private final Map<String, long[]> totals = new HashMap<>();

    /** Adds to the calling thread's sheet, if it has one. Returns false if the name would be one too many. */
    public static boolean addToCurrent(String name, long amount, int maxNames) {
        CounterSheet sheet = CURRENT.get();
        if (sheet == null) {
            return true;
        }
        long[] total = sheet.totals.get(name);
        if (total == null) {
            if (sheet.totals.size() >= maxNames) {
                return false;
            }
            total = new long[1];
            sheet.totals.put(name, total);
        }
        total[0] += amount;
        return true;
    }

    /** Makes this the calling thread's sheet until the result is closed. */
    public Use use() {
        CounterSheet outer = CURRENT.get();
        CURRENT.set(this);
        return outer == null ? CURRENT::remove : () -> CURRENT.set(outer);
    }

    /** The totals so far, after which the sheet is empty. */
    public SortedMap<String, Long> take() {
        var taken = new TreeMap<String, Long>();
        totals.forEach((name, total) -> taken.put(name, total[0]));
        totals.clear();
        return taken;
    }

    /** The time during which a sheet gathers. */
    public interface Use extends AutoCloseable {
        @Override
        void close();
    }
}
