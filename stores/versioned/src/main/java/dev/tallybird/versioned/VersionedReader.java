package dev.tallybird.versioned;

import dev.tallybird.store.OfflineReader;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Keeps the newest version open, and looks at each call whether it still is the newest. */
final class VersionedReader implements OfflineReader {
    private final History history;
    private @Nullable OpenVersion current;
    private Optional<Object> identity = Optional.empty();
    private boolean closed;

    VersionedReader(History history) {
        this.history = history;
    }

    @Override
    public synchronized Optional<Version> newest() throws IOException {
        if (closed) {
            throw new IllegalStateException("the reader is closed");
        }
        // A manifest that is another file now was retired, or the whole store was made anew and may reuse names.
        if (current != null && !identityOf(current.number()).equals(identity)) {
            switchTo(null);
        }
        if (current == null || history.isSuperseded(current.number())) {
            switchTo(openNewest());
        }
        return current == null ? Optional.empty() : Optional.of(current.lease());
    }

    @Override
    public Optional<Version> newestEndingBy(long time) throws IOException {
        while (true) {
            List<Manifest> retained = history.retained();
            Manifest manifest = retained.stream()
                    .filter(version -> version.progress().covered().end() <= time)
                    .filter(version ->
                            version.progress().stillHoldsIn(retained.get(0).progress()))
                    .findFirst()
                    .orElse(null);
            if (manifest == null) {
                return Optional.empty();
            }
            try {
                var opened = new OpenVersion(history.directory(), manifest, null);
                Version lease = opened.lease();
                opened.release();
                return Optional.of(lease);
            } catch (NoSuchFileException e) {
                requireSuperseded(retained.get(0), e);
            }
        }
    }

    @Override
    public OptionalLong leastRetainedEnd() throws IOException {
        return history.retained().stream()
                .mapToLong(manifest -> manifest.progress().covered().end())
                .min();
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        switchTo(null);
    }

    private @Nullable OpenVersion openNewest() throws IOException {
        while (true) {
            Manifest manifest = history.newest().orElse(null);
            if (manifest == null) {
                return null;
            }
            try {
                Optional<Object> opening = identityOf(manifest.number());
                var opened = new OpenVersion(history.directory(), manifest, current);
                identity = opening;
                return opened;
            } catch (NoSuchFileException e) {
                requireSuperseded(manifest, e);
            }
        }
    }

    /** Only a later publication may take away a part of a version that was retained. */
    private void requireSuperseded(Manifest newest, NoSuchFileException missing) {
        if (!history.isSuperseded(newest.number())) {
            throw history.directory().damaged(missing.getFile(), "is missing");
        }
    }

    private Optional<Object> identityOf(long number) throws IOException {
        return history.directory().identity(History.nameOf(number));
    }

    private void switchTo(@Nullable OpenVersion next) throws IOException {
        OpenVersion previous = current;
        current = next;
        if (previous != null) {
            previous.release();
        }
    }
}
