package dev.tallybird.internal.sum;

import dev.tallybird.StoreSchema;
import java.util.ArrayList;
import java.util.List;

/**
 * A key's values whose sum nobody has asked for yet. They are added in a tree, so that a growing set is copied a few times, and not
 * once for each value. It holds only a few partial sums for each level.
 */
public final class PendingSum<V> {
    private static final int WIDTH = 16;

    private final List<V> oldestFirst = new ArrayList<>(0);
    private long count;

    public <K> void add(StoreSchema<K, V> schema, K key, V value) {
        oldestFirst.add(value);
        count++;
        for (long level = count; level % WIDTH == 0; level /= WIDTH) {
            List<V> newest = oldestFirst.subList(oldestFirst.size() - WIDTH, oldestFirst.size());
            V sum = Addition.of(schema, key, newest);
            newest.clear();
            oldestFirst.add(sum);
        }
    }

    public boolean isEmpty() {
        return count == 0;
    }

    /** Gives up the sum of the values, of which there must be one. */
    public <K> V take(StoreSchema<K, V> schema, K key) {
        V sum = Addition.of(schema, key, oldestFirst);
        oldestFirst.clear();
        count = 0;
        return sum;
    }
}
