package dev.tallybird.files;

import dev.tallybird.source.Archive;
import dev.tallybird.source.Log;
import dev.tallybird.source.Source;
import java.util.Optional;

/** The files at a location, in one format. */
record FileSource<T>(Location location, Format<T> format) implements Source<T> {
    @Override
    public String describe() {
        return location.toString();
    }

    @Override
    public Optional<Archive<T>> archive() {
        return Optional.of(new FileArchive<>(location, format));
    }

    @Override
    public Optional<Log<T>> log() {
        return Optional.of(new FileLog<>(location, format));
    }
}
