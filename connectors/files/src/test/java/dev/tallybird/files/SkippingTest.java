package dev.tallybird.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.source.Archive;
import dev.tallybird.source.Chunk;
import dev.tallybird.source.Events;
import dev.tallybird.source.Input;
import dev.tallybird.source.Log;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Position;
import dev.tallybird.source.Source;
import dev.tallybird.source.Split;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SkippingTest {
    @TempDir
    @SuppressWarnings("NullAway.Init") // JUnit sets it.
    Path directory;

    @Test
    void aLineThatIsNotUtf8IsSkipped() throws IOException {
        write("a\ncafé\r\nb");
        assertReads(TextFiles.lines(file().toString()), "a", "2 caf\uFFFD", "b");
    }

    @Test
    void failuresOfTheParserAndOfTheTimeAreSkipped() throws IOException {
        write("x\n1\n\n0\nÿ\n2\nlast");
        Source<Long> source = TextFiles.parsed(file().toString(), Long::parseLong, number -> 10 / number);
        assertReads(source, "1 x", "1", "4 0", "5 \uFFFD", "2", "7 last");
    }

    @Test
    void badRowsAreSkipped() throws IOException {
        write("n,note\né,a\n1,\"two\nlines\"\nx,\"b\nc\"\n2\n3,a,b\n4,\"a\"b\n5,ok\n6,\"open\n");
        List<String> expected =
                List.of("2 \uFFFD,a", "1", "5 x,\"b\nc\"", "7 2", "8 3,a,b", "9 4,\"a\"b", "5", "11 6,\"open\n");
        assertReads(numbers(), expected.toArray(String[]::new));
    }

    @Test
    void aRecordThatMayHaveSwallowedOthersIsNotSkipped() throws IOException {
        write("n,note\n1,\"open\n2,b\n3,c\n");
        assertThatThrownBy(() -> inSplits(numbers(), 100)).hasMessageContaining("never closed");
        write("n,note\n1,\"open\n2,b\n3,\"c\"\n4,d\n");
        assertThatThrownBy(() -> inSplits(numbers(), 100)).hasMessageContaining("text follows the closing quote");
        write("a\n" + "x".repeat(17 << 20) + "\nb\n");
        assertThatThrownBy(() -> inSplits(TextFiles.lines(file().toString()), Long.MAX_VALUE))
                .hasMessageContaining("longer than the limit");
    }

    @Test
    void everyLineOfALargeBadFileIsNamedAsItGrowsAndIsReplaced() throws IOException {
        var random = new SplittableRandom(4);
        Source<Long> source = TextFiles.parsed(file().toString(), Long::parseLong, number -> 0);
        var expected = new ArrayList<String>();
        Reading.append(file(), badLines(random, 40_000, expected));
        assertThat(inSplits(source, 50_000)).isEqualTo(expected);

        Reading.append(file(), badLines(random, 20_000, expected));
        assertThat(inChunks(source, 3_000)).isEqualTo(expected);

        expected.clear();
        write(badLines(random, 70_000, expected));
        assertThat(inSplits(source, 50_000)).isEqualTo(expected);
    }

    @Test
    void bookmarksAnswerLaterInAnyOrder() throws IOException {
        // With three bytes to a line, some CRLF lies across the edge of a page.
        write("a\r\n".repeat(20_000));
        Archive<String> archive = TextFiles.lines(file().toString()).archive().orElseThrow();
        Input input = archive.offer(DateRange.ALL).inputs().get(0);
        try (Events<String> events = archive.open(new Split(input, 0, input.size()))) {
            var bookmarks = new ArrayList<Map.Entry<Integer, Supplier<String>>>();
            while (events.advance()) {
                bookmarks.add(Map.entry(bookmarks.size() + 1, events.bookmark()));
            }
            Collections.shuffle(bookmarks, new Random(1));
            for (var bookmark : bookmarks.subList(0, 2_000)) {
                assertThat(bookmark.getValue().get()).endsWith("data:" + bookmark.getKey());
            }
        }
    }

    private static String badLines(SplittableRandom random, int count, List<String> expected) {
        var text = new StringBuilder();
        for (int i = 0; i < count; i++) {
            String line = "x".repeat(1 + random.nextInt(9));
            expected.add((expected.size() + 1) + " " + line);
            text.append(line).append(List.of("\n", "\r\n", "\r").get(random.nextInt(3)));
        }
        return text.toString();
    }

    private Source<Long> numbers() {
        return CsvFiles.parsed(
                file().toString(), CsvRowParser.of(List.of("n"), row -> Long.parseLong(row.get(0))), number -> 0);
    }

    private static void assertReads(Source<?> source, String... expected) throws IOException {
        for (int size : List.of(1, 7, 1000)) {
            assertThat(inSplits(source, size)).containsExactly(expected);
            assertThat(inChunks(source, size)).containsExactly(expected);
        }
    }

    private static List<String> inSplits(Source<?> source, long size) throws IOException {
        var seen = new ArrayList<String>();
        Archive<?> archive = source.archive().orElseThrow();
        for (Split split : archive.split(archive.offer(DateRange.ALL).inputs().get(0), size)) {
            trap(archive.open(split), seen);
        }
        return seen;
    }

    private static List<String> inChunks(Source<?> source, int size) throws IOException {
        var seen = new ArrayList<String>();
        Log<?> log = source.log().orElseThrow();
        try (LogReader reader = log.openReader()) {
            String partition = reader.partitions(Map.of()).get(0);
            var limit = new LogReader.Limit(Long.MAX_VALUE, size, true);
            Optional<Chunk> chunk = reader.read(partition, Position.START, limit);
            while (chunk.isPresent()) {
                trap(log.decode(chunk.get()), seen);
                chunk = reader.read(partition, chunk.get().to(), limit);
            }
        }
        return seen;
    }

    /** Lists each good value, and the line and text of each bad record. */
    private static void trap(Events<?> events, List<String> seen) throws IOException {
        try (events) {
            while (true) {
                try {
                    if (!events.advance()) {
                        return;
                    }
                    Object value = events.value();
                    events.time();
                    seen.add(value.toString());
                } catch (RuntimeException e) {
                    String text = events.skipBad().orElseThrow(() -> e);
                    String place = events.place();
                    seen.add(place.substring(place.lastIndexOf(':') + 1) + " " + text);
                }
            }
        }
    }

    private Path file() {
        return directory.resolve("data");
    }

    private void write(String text) throws IOException {
        Files.writeString(file(), text, ISO_8859_1);
    }
}
