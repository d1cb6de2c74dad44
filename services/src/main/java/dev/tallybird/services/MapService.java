package dev.tallybird.services;

import static java.util.Objects.requireNonNull;

import dev.tallybird.TallybirdException;
import dev.tallybird.service.Lookup;
import dev.tallybird.service.Service;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** A table that travels with the job. It has nothing to open, and so is its own lookup. */
record MapService<K, W>(Map<K, W> values) implements Service<K, W>, Lookup<K, W> {
    static <K, W> MapService<K, W> copyOf(Map<K, W> table) {
        var copy = new HashMap<K, W>();
        table.forEach((key, value) -> {
            Class<?> type = requireNonNull(key, "a service's key is null").getClass();
            if (type.isArray()) {
                throw new TallybirdException("a map cannot have " + type.getSimpleName()
                        + " keys, since an array equals only itself; use Services.table, which takes a codec");
            }
            copy.put(key, requireNonNull(value, "a service's value is null"));
        });
        return new MapService<>(copy);
    }

    @Override
    public String describe() {
        return "a table in memory (keys: " + values.size() + ")";
    }

    @Override
    public Optional<View<K, W>> history() {
        return Optional.of(() -> this);
    }

    @Override
    public Optional<W> find(K key, long time) {
        return Optional.ofNullable(values.get(key));
    }
}
