package dev.tallybird.batch;

import static dev.tallybird.batch.Event.HOUR;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.TallybirdException;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** After any edit, a run holds each file's latest content once, or it refuses for want of a deleted file. */
class RandomEditsTest {
    private final Workspace workspace;
    private final TreeMap<String, List<Event>> files = new TreeMap<>();
    private final Set<String> deleted = new TreeSet<>();
    private int serial = 1000;
    private int hour = 1;

    RandomEditsTest(@TempDir Path directory) throws IOException {
        this.workspace = new Workspace(directory);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 7})
    void everyRunEqualsACleanOneOrChangesNothing(int seed) throws IOException {
        var random = new SplittableRandom(seed);
        put(newName(), events(random, 0));
        for (int step = 0; step < 25; step++) {
            edit(random);
            hour += random.nextInt(2);
            long end = hour * HOUR;
            List<Path> before = Workspace.filesUnder(workspace.outputs);
            try {
                workspace.run(new DateRange(Long.MIN_VALUE, end));
            } catch (TallybirdException refusal) {
                assertThat(deleted).as(refusal.toString()).anyMatch(String.valueOf(refusal.getMessage())::contains);
                assertThat(Workspace.filesUnder(workspace.outputs)).isEqualTo(before);
                restoreDeleted();
                workspace.run(new DateRange(Long.MIN_VALUE, end));
            }
            workspace.assertHolds(files.values().stream()
                    .flatMap(List::stream)
                    .filter(event -> event.time() < end)
                    .toList());
            if (random.nextInt(4) == 0 && present().size() > 1) {
                String name = present().get(random.nextInt(present().size()));
                workspace.delete(name);
                deleted.add(name);
            }
        }
    }

    private void edit(SplittableRandom random) throws IOException {
        String name = present().get(random.nextInt(present().size()));
        var content = new ArrayList<>(requireNonNull(files.get(name)));
        switch (random.nextInt(6)) {
            case 0 -> put(newName(), events(random, hour));
            case 1 -> put(newName(), events(random, 0));
            case 2 -> {
                // The new name sorts where the old one did, so ties in time stay as they were.
                workspace.rename(name, name + "r");
                files.put(name + "r", files.remove(name));
            }
            case 3 -> {
                // A copy that starts with what was deleted cannot be told from that file, renamed and perhaps grown.
                if (deleted.stream().noneMatch(gone -> Collections.indexOfSubList(content, files.get(gone)) == 0)) {
                    put(newName(), content);
                }
            }
            case 4 -> {
                content.addAll(events(random, hour - 1));
                put(name, content);
            }
            default -> {
                content.set(random.nextInt(content.size()), events(random, 0).get(0));
                put(name, content);
            }
        }
    }

    private List<Event> events(SplittableRandom random, int fromHour) {
        return IntStream.range(0, 1 + random.nextInt(4))
                .mapToObj(i -> Event.at(
                        random.nextInt(2 * fromHour, 2 * hour + 4) / 2.0, "k" + random.nextInt(2), serial++ + ","))
                .toList();
    }

    private void restoreDeleted() throws IOException {
        for (String name : deleted) {
            workspace.write(name, requireNonNull(files.get(name)));
        }
        deleted.clear();
    }

    private void put(String name, List<Event> content) throws IOException {
        files.put(name, content);
        workspace.write(name, content);
    }

    private List<String> present() {
        return files.keySet().stream().filter(name -> !deleted.contains(name)).toList();
    }

    private String newName() {
        return "file" + serial++;
    }
}
