package dev.tallybird.testkit;

import dev.tallybird.service.Service;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/** A service whose history is a list of changes, oldest first. */
record ChangeLogService(List<Entry> changes) implements Service<String, String> {
    @Override
    public String describe() {
        return "a list of changes";
    }

    @Override
    public Optional<View<String, String>> history() {
        return Optional.of(() -> (key, time) -> changes.stream()
                .filter(change -> change.key().equals(key) && change.time() < time)
                .map(Entry::value)
                .reduce((older, newer) -> newer));
    }

    record Entry(long time, String key, String value) implements Serializable {}
}
