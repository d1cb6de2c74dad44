package dev.tallybird.source;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

record ComposedSource<T>(
        Source<T> history, Source<T> live, @Nullable String givenId) implements Source<T> {
    @Override
    public String describe() {
        return history.describe().equals(live.describe())
                ? history.describe()
                : history.describe() + " and " + live.describe();
    }

    @Override
    public Optional<Archive<T>> archive() {
        return history.archive();
    }

    @Override
    public Optional<Log<T>> log() {
        return live.log();
    }

    @Override
    public Optional<String> id() {
        return Optional.ofNullable(givenId);
    }
}
