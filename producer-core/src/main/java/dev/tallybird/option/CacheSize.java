package dev.tallybird.option;

/**
 * The most keys that a task sums in memory before it passes them on. Zero passes each value on as it comes. It changes
 * speed and memory, never a result. By default only the heap sets a bound.
 *
 * <p>On the nodes before a sum it bounds the table in front of the shuffle, on both engines. On the sum itself it also
 * bounds what a Storm summer gathers before it commits.
 */
public record CacheSize(int keys) implements Option {
    /** No bound but the task's share of the heap. */
    public static final CacheSize HEAP = new CacheSize(Integer.MAX_VALUE);

    public CacheSize {
        if (keys < 0) {
            throw new IllegalArgumentException("CacheSize must not be negative: " + keys);
        }
    }

    @Override
    public String valueText() {
        return equals(HEAP) ? "as the heap allows" : Integer.toString(keys);
    }
}
