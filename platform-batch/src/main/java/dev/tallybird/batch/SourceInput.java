package dev.tallybird.batch;

import dev.tallybird.source.Archive;
import dev.tallybird.source.Input;
import dev.tallybird.source.Split;
import dev.tallybird.target.Progress;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An input of a source or a timeline, as a run found it. Its content is digested at most once. */
final class SourceInput {
    /** The id under which outputs record it. */
    final String source;

    final Input input;

    private final Archive<?> archive;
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
        return size > 0
                && size < input.size()
                && archive.fingerprint(input, size).equals(recorded.fingerprint());
    }

    List<Split> split(long targetSize) throws IOException {
        return archive.split(input, targetSize);
    }
}
