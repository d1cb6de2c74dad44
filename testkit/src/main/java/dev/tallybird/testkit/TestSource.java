package dev.tallybird.testkit;

import dev.tallybird.Timed;
import dev.tallybird.source.Archive;
import dev.tallybird.source.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A source that a test feeds by hand. {@link JobDriver#source} makes one. */
public final class TestSource<T> implements Source<T> {
    private final String name;
    private final List<Timed<T>> events = new ArrayList<>();

    TestSource(String name) {
        this.name = name;
    }

    @Override
    public String describe() {
        return name;
    }

    @Override
    public Optional<Archive<T>> archive() {
        return new ListsSource<>(
                        name, new TreeMap<>(Map.of(name, List.copyOf(events))), Integer.MAX_VALUE, event -> true)
                .archive();
    }

    void add(Timed<T> event) {
        events.add(event);
    }
}
