package dev.tallybird.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.source.Chunk;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Position;
import dev.tallybird.source.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** However a file is split, chunked or grown, it gives the records that it was made from. */
class CuttingTest {
    private static final List<String> LINE_ENDS = List.of("\n", "\r\n", "\r");

    @TempDir
    Path directory;

    @Test
    void linesSurviveAnyCutting() throws IOException {
        var random = new SplittableRandom(1);
        for (int round = 0; round < 300; round++) {
            String text = text(random, 60, List.of("a", "word ", "é", "😀", "\t", "\uFFFD", "\"", "\n", "\r", "\r\n"));
            Path file = directory.resolve(round + ".txt");
            String mark = random.nextBoolean() ? "\uFEFF" : "";
            check(
                    random,
                    file,
                    mark + text,
                    TextFiles.lines(file.toString()),
                    text.lines().toList());
        }
    }

    @Test
    void rowsSurviveAnyCutting() throws IOException {
        var random = new SplittableRandom(2);
        for (int round = 0; round < 300; round++) {
            String separator = pick(random, List.of(",", ";", "\t", "|"));
            var text = new StringBuilder(pick(random, List.of("", "\uFEFF", "Title\n\n", "sep=" + separator + "\r\n")));
            text.append(String.join(separator, "a", "\"b\"", "c"));
            var rows = new ArrayList<List<String>>();
            for (int left = random.nextInt(8); left > 0; left--) {
                var row = new ArrayList<String>();
                var written = new ArrayList<String>();
                for (int column = 0; column < 3; column++) {
                    String field = text(random, 6, List.of("x", "long text", "é", "\"", separator, "\n", "\r", "\r\n"));
                    boolean quoted = field.startsWith("\"")
                            || Stream.of(separator, "\n", "\r").anyMatch(field::contains)
                            || random.nextInt(4) == 0;
                    row.add(field);
                    written.add(quoted ? '"' + field.replace("\"", "\"\"") + '"' : field);
                }
                text.append(pick(random, LINE_ENDS).repeat(1 + random.nextInt(2)));
                text.append(String.join(separator, written));
                if (!String.join("", row).isBlank()) {
                    rows.add(List.of(row.get(2), row.get(0), row.get(1)));
                }
            }
            text.append(random.nextBoolean() ? pick(random, LINE_ENDS) : "");
            Path file = directory.resolve(round + ".csv");
            check(random, file, text.toString(), Reading.csv(file, "c", "a", "b"), rows);
        }
    }

    @Test
    void recordsCrossBufferEdges() throws IOException {
        var random = new SplittableRandom(3);
        var text = new StringBuilder();
        while (text.length() < 3 << 20) {
            text.append("é".repeat(random.nextInt(20_000) == 0 ? 200_000 : random.nextInt(3)));
            text.append(pick(random, LINE_ENDS));
        }
        Source<String> source = TextFiles.lines(
                Files.writeString(directory.resolve("big.txt"), text).toString());
        List<String> expected = text.toString().lines().toList();
        assertThat(Reading.archived(source).equals(expected)).isTrue();
        assertThat(Reading.archived(source, 300_000).equals(expected)).isTrue();
        assertThat(new Follower<>(source).drain().equals(expected)).isTrue();
    }

    private static <T> void check(SplittableRandom random, Path file, String text, Source<T> source, List<T> expected)
            throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        Files.createFile(file);
        var follower = new Follower<>(source);
        var followed = new ArrayList<T>();
        for (int written = 0; written < bytes.length; ) {
            int next = Math.min(bytes.length, written + 1 + random.nextInt(12));
            Files.write(file, Arrays.copyOfRange(bytes, written, next), StandardOpenOption.APPEND);
            written = next;
            if (random.nextInt(4) == 0) {
                follower.restart();
            }
            followed.addAll(follower.poll(1 + random.nextInt(30), false));
        }
        followed.addAll(follower.drain());
        assertThat(followed).as("following %s", text).isEqualTo(expected);

        // A replay must stop at each earlier position, with the same mark.
        follower.restart();
        follower.reader.partitions(follower.positions);
        var replayed = new ArrayList<T>();
        Position at = Position.START;
        for (Chunk earlier : follower.chunks) {
            var limit = new LogReader.Limit(earlier.to().offset(), 1 + random.nextInt(30), false);
            while (at.offset() < earlier.to().offset()) {
                Chunk chunk =
                        follower.reader.read(earlier.partition(), at, limit).orElseThrow();
                Reading.collect(follower.log.decode(chunk), replayed);
                at = chunk.to();
            }
            assertThat(at).isEqualTo(earlier.to());
        }
        assertThat(replayed).as("replaying %s", text).isEqualTo(expected);

        for (long size : new long[] {1, 2 + random.nextInt(40), Long.MAX_VALUE}) {
            assertThat(Reading.archived(source, size)).as("splitting %s", text).isEqualTo(expected);
        }
    }

    private static String text(SplittableRandom random, int most, List<String> pieces) {
        var text = new StringBuilder();
        for (int left = random.nextInt(most); left > 0; left--) {
            text.append(pick(random, pieces));
        }
        return text.toString();
    }

    private static String pick(SplittableRandom random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
