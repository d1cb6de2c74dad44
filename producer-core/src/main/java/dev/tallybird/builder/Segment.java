package dev.tallybird.builder;

import dev.tallybird.option.Option;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** What has been said so far about a segment, or about the sum. */
record Segment(Optional<String> name, Map<Class<?>, Option> options) {
    static final Segment EMPTY = new Segment(Optional.empty(), Map.of());

    Segment named(String newName) {
        return new Segment(Optional.of(newName), options);
    }

    Segment with(Option option) {
        var changed = new LinkedHashMap<>(options);
        changed.put(option.getClass(), option);
        return new Segment(name, changed);
    }

    boolean sets(Class<? extends Option> type) {
        return options.containsKey(type);
    }
}
