package dev.tallybird.batch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.files.TextFiles;
import dev.tallybird.source.Archive;
import dev.tallybird.source.Events;
import dev.tallybird.source.Input;
import dev.tallybird.source.Split;
import dev.tallybird.target.Progress;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The cost of telling which inputs are new. */
class ManyInputsTest {
    private static final int FILES = 30;

    @Test
    void aNewFileIsReadOnceHoweverManyHaveVanished(@TempDir Path directory) throws IOException {
        var archive = new Noting(
                TextFiles.parsed(directory.toString(), Event::parse, Event::time)
                        .archive()
                        .orElseThrow(),
                new ArrayList<>());
        for (int i = 1; i <= FILES; i++) {
            Files.writeString(directory.resolve("old" + i), "o".repeat(i));
        }
        var recorded = new ArrayList<Progress.InputRecord>();
        for (SourceInput old : inputsOf(archive)) {
            recorded.add(new Progress.InputRecord(
                    "source", old.input, old.fingerprint(), DateRange.ALL, Progress.Waiting.NONE, true));
        }
        for (int i = 1; i <= FILES; i++) {
            Files.delete(directory.resolve("old" + i));
            Files.writeString(directory.resolve("new" + i), "o".repeat(i == 7 ? 1 : 0) + "n".repeat(FILES + i));
        }
        archive.passes().clear();

        var changes = new InputChanges(recorded, inputsOf(archive), Set.of("source"));

        assertThat(changes.changed())
                .containsExactly(directory.resolve("old1") + " (now " + directory.resolve("new7") + ")");
        assertThat(archive.passes()).hasSize(FILES).doesNotHaveDuplicates();
    }

    private static List<SourceInput> inputsOf(Archive<?> archive) throws IOException {
        return archive.offer(DateRange.ALL).inputs().stream()
                .map(input -> new SourceInput("source", archive, input))
                .toList();
    }

    private record Noting(Archive<Event> files, List<Input> passes) implements Archive<Event> {
        @Override
        public Offer offer(DateRange wanted) throws IOException {
            return files.offer(wanted);
        }

        @Override
        public String fingerprint(Input input, long length) throws IOException {
            passes.add(input);
            return files.fingerprint(input, length);
        }

        @Override
        public Map<Long, String> fingerprints(Input input, SortedSet<Long> lengths) throws IOException {
            passes.add(input);
            return files.fingerprints(input, lengths);
        }

        @Override
        public List<Split> split(Input input, long targetSize) throws IOException {
            return files.split(input, targetSize);
        }

        @Override
        public Events<Event> open(Split split) throws IOException {
            return files.open(split);
        }
    }
}
