package dev.tallybird.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.TallybirdException;
import dev.tallybird.source.Chunk;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Position;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FollowingTest {
    private static final LogReader.Limit ANY = new LogReader.Limit(Long.MAX_VALUE, 1000, false);

    @TempDir
    Path directory;

    @Test
    void waitsForWholeLinesAndFindsNewFiles() throws IOException {
        Follower<String> follower = follow(directory);
        Path file = write("a", "one\ntw");
        assertThat(follower.poll()).containsExactly("one");
        assertThat(follower.chunks.get(0).atHead()).isTrue();
        assertThat(follower.poll()).isEmpty();
        Reading.append(file, "o\r");
        write("b", "three\n");
        assertThat(follower.poll()).containsExactly("two", "three");
        Reading.append(file, "\nfour\n");
        assertThat(follower.poll()).containsExactly("four");
    }

    @Test
    void aDrainedLineMayBeEndedButNotContinued() throws IOException {
        Path file = write("a", "one");
        Follower<String> follower = follow(file);
        assertThat(follower.drain()).containsExactly("one");
        Reading.append(file, "\r\ntwo");
        assertThat(follower.drain()).containsExactly("two");
        Reading.append(file, "fold\n");
        assertThatThrownBy(follower::poll)
                .isExactlyInstanceOf(TallybirdException.class)
                .hasMessageContaining("/a:2: this line was counted as whole");
    }

    @Test
    void aTruncatedOrReplacedFileStopsTheJob() throws IOException {
        Path file = write("a", "one\ntwo\n");
        Follower<String> follower = follow(file);
        follower.poll();
        String name = file.toRealPath().toString();
        Map.of("one\n", "bytes 4 to 8 are lost", "uno\ndos\ntres\n", "bytes 0 to 8 were replaced")
                .forEach((text, message) -> {
                    assertThatThrownBy(() -> {
                                write("a", text);
                                follower.reader.read(name, follower.positions.get(name), ANY);
                            })
                            .hasMessageContaining(message);
                    assertThatThrownBy(() -> follower.log.openReader().partitions(follower.positions))
                            .hasMessageContaining(message);
                });
    }

    @Test
    void aPositionFirstGivenToReadIsCheckedToo() throws IOException {
        Path file = write("a", "one\ntwo\n");
        Follower<String> follower = follow(file);
        follower.poll();
        write("a", "one\n");
        follower.restart();
        String name = follower.reader.partitions(Map.of()).get(0);
        assertThatThrownBy(() -> follower.reader.read(name, follower.positions.get(name), ANY))
                .hasMessageContaining("bytes 4 to 8 are lost");
    }

    @Test
    void deletingAFileIsAnErrorOnlyIfPartOfItIsNeeded() throws IOException {
        Path file = write("a", "one\n");
        String name = file.toRealPath().toString();
        Follower<String> follower = follow(directory);
        follower.poll();
        Files.delete(file);
        assertThat(follower.poll()).isEmpty();
        follower.restart();
        assertThat(follower.poll()).isEmpty();
        assertThatThrownBy(() -> follower.reader.read(name, Position.START, ANY))
                .hasMessageContaining("bytes 0 to 4 have not been counted");

        write("a", "two\nthr");
        assertThat(follower.poll()).containsExactly("two");
        Files.delete(file);
        assertThatThrownBy(follower::poll).hasMessageContaining("bytes 4 to 7 have not been counted");
    }

    @Test
    void aRotatedFileIsFollowedOutOfTheLocation() throws IOException {
        Path file = write("app.log", "one\n");
        String name = file.toRealPath().toString();
        Follower<String> follower = follow(file);
        follower.poll();
        Path rotated = Files.move(file, directory.resolve("app.log.1"));
        Reading.append(rotated, "two\n");
        assertThat(follower.poll()).containsExactly("two");
        write("app.log", "three\n");
        Reading.append(rotated, "four\n");
        follower.restart();
        assertThat(follower.poll()).containsExactly("four", "three");
        assertThat(follower.positions).containsOnlyKeys(name, name + "#2");
    }

    @Test
    void aReplayFromTheStartReadsTheRenamedFile() throws IOException {
        Path file = write("a", "old\n");
        Follower<String> follower = follow(directory);
        follower.poll();
        Files.move(file, directory.resolve("b"));
        write("a", "new\n");
        var lines = new ArrayList<String>();
        Chunk chunk = follower.reader
                .read(follower.chunks.get(0).partition(), Position.START, ANY)
                .orElseThrow();
        Reading.collect(follower.log.decode(chunk), lines);
        assertThat(lines).containsExactly("old");
    }

    @Test
    void aMovedDirectoryIsNotNewButACopyIs() throws IOException {
        Path before = Files.createDirectory(directory.resolve("before"));
        write("before/a", "same\n");
        write("before/b", "same\n");
        Follower<String> first = follow(before);
        assertThat(first.drain()).hasSize(2);

        Path after = Files.move(before, directory.resolve("after"));
        Follower<String> second = follow(after);
        second.positions.putAll(first.positions);
        assertThat(second.poll()).isEmpty();
        Files.copy(after.resolve("a"), after.resolve("0"));
        assertThat(second.poll()).isEmpty();
        Files.setLastModifiedTime(
                after.resolve("0"), FileTime.from(Instant.now().minusSeconds(61)));
        assertThat(second.poll()).containsExactly("same");
        second.restart();
        assertThat(second.poll()).isEmpty();
    }

    @Test
    void aPollBetweenCopyingAndTruncatingCountsNothingTwice() throws IOException {
        String text = "line\n".repeat(1000);
        write("app.log", text);
        Follower<String> follower = follow(directory);
        assertThat(follower.poll()).hasSize(1000);
        Path copy = write("app.log.1", text.substring(0, 4096));
        assertThat(follower.poll()).isEmpty();
        Reading.append(copy, text.substring(4096) + "unread\n");
        assertThat(follower.poll()).isEmpty();
        write("app.log", "new\n");
        assertThat(follower.poll()).containsExactly("unread", "new");
    }

    @Test
    void rotationAtRandomCountsEachRowOnce() throws IOException {
        var random = new SplittableRandom(4);
        for (int round = 0; round < 150; round++) {
            Path logs = Files.createDirectory(directory.resolve("round" + round));
            Path current = Files.writeString(logs.resolve("app.csv"), "id,x\n");
            var follower = new Follower<>(Reading.csv(logs, "id"));
            var written = new ArrayList<List<String>>();
            var counted = new ArrayList<List<String>>();
            int rotated = 0;
            for (int step = 0; step < 25; step++) {
                switch (random.nextInt(5)) {
                    case 0 -> {
                        for (int age = rotated++; age > 0; age--) {
                            Files.move(logs.resolve("app.csv." + age), logs.resolve("app.csv." + (age + 1)));
                        }
                        if (round % 2 == 0) {
                            Files.move(current, logs.resolve("app.csv.1"));
                        } else {
                            Files.copy(current, logs.resolve("app.csv.1"));
                            if (random.nextBoolean()) {
                                counted.addAll(follower.poll());
                            }
                        }
                        Files.writeString(current, "id,x\n");
                    }
                    case 1 -> follower.restart();
                    case 2 -> counted.addAll(follower.poll());
                    default -> {
                        Reading.append(current, step + ",x\n");
                        written.add(List.of(String.valueOf(step)));
                    }
                }
            }
            counted.addAll(follower.poll());
            assertThat(counted).as("round %d", round).containsExactlyInAnyOrderElementsOf(written);
        }
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(directory.resolve(name), text);
    }

    private static Follower<String> follow(Path location) throws IOException {
        return new Follower<>(TextFiles.lines(location.toString()));
    }
}
