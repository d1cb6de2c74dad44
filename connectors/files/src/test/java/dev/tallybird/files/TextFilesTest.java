package dev.tallybird.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.RecordException;
import dev.tallybird.source.Archive;
import dev.tallybird.source.Events;
import dev.tallybird.source.Input;
import dev.tallybird.source.Source;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextFilesTest {
    @TempDir
    Path directory;

    @Test
    void locationsListInNameOrderWithoutHiddenNames() throws IOException {
        for (String name :
                List.of("b.txt", "a.log", "d/c.txt", "d/e/f.txt", ".h.txt", "_SUCCESS", "_t/x.txt", "z[1]")) {
            Files.createDirectories(directory.resolve(name).getParent());
            Files.writeString(directory.resolve(name), name);
        }
        Files.createSymbolicLink(directory.resolve("current"), directory.resolve("a.log"));
        Files.createSymbolicLink(directory.resolve("d/loop"), directory);

        assertThat(lines("")).containsExactly("a.log", "b.txt", "d/c.txt", "d/e/f.txt", "z[1]");
        assertThat(lines("*.txt")).containsExactly("b.txt");
        assertThat(lines("*/*.txt")).containsExactly("d/c.txt");
        assertThat(lines("**/*.txt")).containsExactly("b.txt", "d/c.txt", "d/e/f.txt");
        assertThat(lines("{a.log,d}")).containsExactly("a.log", "d/c.txt", "d/e/f.txt");
        assertThat(lines("_SUCCESS")).containsExactly("_SUCCESS");
        assertThat(lines("z[1]")).containsExactly("z[1]");
        assertThat(TextFiles.lines("in/*.txt").describe())
                .isEqualTo(Path.of("in/*.txt").toAbsolutePath().toString());
    }

    @Test
    void nothingThereIsAnError() throws IOException {
        assertThatThrownBy(() -> lines("absent")).hasMessage(directory + "/absent does not exist");
        assertThatThrownBy(() -> lines("*.txt")).hasMessage("no file matches " + directory + "/*.txt");
        assertThatThrownBy(() -> lines("[a")).hasMessageContaining("is not a valid glob");
        assertThatThrownBy(() -> lines("")).hasMessageContaining("holds no files");
        assertThatThrownBy(() -> new Follower<>(source("absent")).poll()).hasMessageEndingWith("does not exist");
        assertThat(new Follower<>(source("")).poll()).isEmpty();
    }

    @Test
    void parsedSkipsBlankLinesAndTakesTimes() throws IOException {
        Path file = Files.writeString(directory.resolve("n"), "1\n\n  \r\n2\rthree\n");
        Archive<Long> archive = TextFiles.parsed(file.toString(), Long::valueOf, number -> 10 * number)
                .archive()
                .orElseThrow();
        Input input = archive.offer(DateRange.ALL).inputs().get(0);
        try (Events<Long> events = archive.open(archive.split(input, 100).get(0))) {
            for (long expected = 1; expected <= 2; expected++) {
                assertThat(events.advance()).isTrue();
                assertThat(events.value()).isEqualTo(expected);
                assertThat(events.time()).isEqualTo(10 * expected);
            }
            assertThatThrownBy(events::advance).isInstanceOf(NumberFormatException.class);
            assertThat(events.place()).endsWith("/n:5");
        }
    }

    @Test
    void otherEncodingsAreRefused() throws IOException {
        Files.writeString(directory.resolve("latin"), "one\r\ntwo\ncafé\n", ISO_8859_1);
        Files.writeString(directory.resolve("marked"), "one\n", UTF_16);
        Files.writeString(directory.resolve("bare"), "one\n", UTF_16LE);
        new GZIPOutputStream(Files.newOutputStream(directory.resolve("packed"))).close();

        Map.of(
                        "latin", "latin:3: the text is not valid UTF-8",
                        "marked", "marked is UTF-16",
                        "bare", "bare is UTF-16",
                        "packed", "packed is compressed with gzip")
                .forEach((name, message) -> {
                    assertThatThrownBy(() -> Reading.archived(source(name), 3)).hasMessageContaining(message);
                    assertThatThrownBy(() -> new Follower<>(source(name)).poll(3, false))
                            .hasMessageContaining(message);
                });
    }

    @Test
    void aLineMayReachTheLimitButNotPassIt() throws IOException {
        String longest = "x".repeat(16 << 20);
        Files.writeString(directory.resolve("fits"), "a\n" + longest + "\r\nb");
        assertThat(lines("fits")).extracting(String::length).containsExactly(1, 16 << 20, 1);

        Files.writeString(directory.resolve("long"), "a\n" + longest + "x");
        String message = "long:2: the line is longer than the limit of 16 MiB";
        assertThatThrownBy(() -> lines("long")).hasMessageEndingWith(message);
        assertThatThrownBy(() -> new Follower<>(source("long")).poll())
                .isInstanceOf(RecordException.class)
                .hasMessageEndingWith(message);
    }

    @Test
    void anInputIsReadAsItWasListedAndKnownByItsContent() throws IOException {
        Path file = Files.writeString(directory.resolve("a"), "one\ntwo\n");
        Files.writeString(directory.resolve("b"), "one\ntoo\n");
        Archive<String> archive = source("").archive().orElseThrow();
        List<Input> inputs = archive.offer(DateRange.ALL).inputs();
        Reading.append(file, "three\n");

        var lines = new ArrayList<String>();
        Reading.collect(archive.open(archive.split(inputs.get(0), 100).get(0)), lines);
        assertThat(lines).containsExactly("one", "two");
        assertThat(archive.fingerprint(inputs.get(0), 5)).isEqualTo(archive.fingerprint(inputs.get(1), 5));
        assertThat(archive.fingerprint(inputs.get(0), 6)).isNotEqualTo(archive.fingerprint(inputs.get(1), 6));
    }

    private Source<String> source(String name) {
        return TextFiles.lines(directory.resolve(name).toString());
    }

    private List<String> lines(String name) throws IOException {
        return Reading.archived(source(name));
    }
}
