package dev.tallybird.batch;

import dev.tallybird.source.Archive;
import dev.tallybird.source.Input;
import dev.tallybird.source.Split;
import dev.tallybird.target.Progress;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** An input of a source or a timeline, as a run found it. Its content is digested at most once. */
final class SourceInput {
    /** The id under which outputs record it. */
    final String source;

    final Input input;

    private final Archive<?> archive;
    private final Map<Long, String> prefixes = new HashMap<>();
    private @Nullable String fingerprint;

    SourceInput(String source, Archive<?> archive, Input input) {
        this.source = source;
        this.archive = archive;
        this.input = input;
    }

    String fingerprint() throws IOException {
        if (fingerprint == null) {
            fingerprint = archive.fingerprint(input, input.size());
        }
        return fingerprint;
    }

    /** Whether this is the recorded input with something added at its end. */
    boolean hasGrownFrom(Progress.InputRecord recorded) throws IOException {
        long size = recorded.input().size();
        if (!prefixes.containsKey(size)) {
            digestPrefixes(new TreeSet<>(List.of(size)));
        }
        return recorded.fingerprint().equals(prefixes.get(size));
    }

    /** Prepares, in one pass, to be compared with recorded inputs of these sizes. */
    void digestPrefixes(NavigableSet<Long> sizes) throws IOException {
        var missing = new TreeSet<>(sizes.subSet(0L, false, input.size(), false));
        missing.removeIf(prefixes::containsKey);
        if (!missing.isEmpty()) {
            prefixes.putAll(archive.fingerprints(input, missing));
        }
    }

    List<Split> split(long targetSize) throws IOException {
        return archive.split(input, targetSize);
    }
}
