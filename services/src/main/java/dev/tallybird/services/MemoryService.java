package dev.tallybird.services;

import static java.util.Objects.requireNonNull;

import dev.tallybird.TallybirdException;
import dev.tallybird.service.Lookup;
import dev.tallybird.service.Service;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Services that travel with the job, and work on every platform. Each task holds a whole copy.
 *
 * <p>Keys match by {@code equals}, so an array is refused as a key. Neither keys nor values may be null.
 */
public final class MemoryService {
    private MemoryService() {}

    /** A copy of {@code table}, which gives the same answers whatever the event's time. */
    public static <K, W> Service<K, W> of(Map<K, W> table) {
        var copy = new HashMap<K, W>();
        table.forEach((key, value) -> copy.put(checked(key), requireNonNull(value, "a service's value is null")));
        return new Table<>(copy);
    }

    /**
     * A table that changes over time. An event sees the updates made strictly before its own time. They may be given in
     * any order; of two for the same key and time, the later in the list wins.
     */
    public static <K, W> Service<K, W> ofUpdates(List<Update<K, W>> updates) {
        var byKey = new HashMap<K, List<Update<K, W>>>();
        for (Update<K, W> update : updates) {
            byKey.computeIfAbsent(update.key(), key -> new ArrayList<>(1)).add(update);
        }
        byKey.values().forEach(ofKey -> ofKey.sort(Comparator.comparingLong(Update::time)));
        return new Timeline<>(byKey);
    }

    /**
     * A change to one key.
     *
     * @param time milliseconds since 1970-01-01T00:00Z
     * @param value the key's value from then on, or nothing if it is removed
     */
    public record Update<K, W>(long time, K key, Optional<W> value) {
        public Update {
            checked(key);
            requireNonNull(value, "value");
        }

        public static <K, W> Update<K, W> put(long time, K key, W value) {
            return new Update<>(time, key, Optional.of(value));
        }

        public static <K, W> Update<K, W> remove(long time, K key) {
            return new Update<>(time, key, Optional.empty());
        }
    }

    private static <K> K checked(K key) {
        Class<?> type = requireNonNull(key, "a service's key is null").getClass();
        if (type.isArray()) {
            throw new TallybirdException("a MemoryService cannot have " + type.getSimpleName()
                    + " keys, since an array equals only itself; use a String or a List");
        }
        return key;
    }

    /** A service that has nothing to open, and so is its own lookup. */
    private interface Held<K, W> extends Service<K, W>, Lookup<K, W> {
        @Override
        default Optional<View<K, W>> history() {
            return Optional.of(() -> this);
        }
    }

    private record Table<K, W>(Map<K, W> values) implements Held<K, W> {
        @Override
        public String describe() {
            return "a table in memory (keys: " + values.size() + ")";
        }

        @Override
        public Optional<W> find(K key, long time) {
            return Optional.ofNullable(values.get(key));
        }
    }

    private record Timeline<K, W>(Map<K, List<Update<K, W>>> oldestFirst) implements Held<K, W> {
        @Override
        public String describe() {
            return "a changing table in memory (keys: " + oldestFirst.size() + ")";
        }

        @Override
        public Optional<W> find(K key, long time) {
            List<Update<K, W>> updates = oldestFirst.getOrDefault(key, List.of());
            int seen = 0;
            for (int firstUnseen = updates.size(); seen < firstUnseen; ) {
                int middle = (seen + firstUnseen) >>> 1;
                if (updates.get(middle).time() < time) {
                    seen = middle + 1;
                } else {
                    firstUnseen = middle;
                }
            }
            return seen == 0 ? Optional.empty() : updates.get(seen - 1).value();
        }
    }
}
