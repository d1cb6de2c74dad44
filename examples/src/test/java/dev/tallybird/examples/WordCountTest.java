package dev.tallybird.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WordCountTest {
    @TempDir
    Path directory;

    @Test
    void everyPlatformCountsGeneratedTextAsAPlainLoopDoes() throws Exception {
        Path input = Files.createDirectory(directory.resolve("texts"));
        var random = new SplittableRandom(1);
        List<String> pieces = List.of(
                "a", "B", "é", "語", "😀", "\\", "\u00a0", "\u2003", " ", " ", "\t", "\f", "\u000b", "\n", "\r\n");
        for (int file = 0; file < 3; file++) {
            var text = new StringBuilder();
            random.ints(30_000, 0, pieces.size()).forEach(i -> text.append(pieces.get(i)));
            Files.writeString(input.resolve(file + ".txt"), text + "no-newline");
        }
        assertPlatformsAgree(input);
    }

    @Test
    void everyPlatformCountsARealBookAsAPlainLoopDoes() throws Exception {
        assertPlatformsAgree(Launcher.sharedData("book"));
    }

    private void assertPlatformsAgree(Path input) throws Exception {
        var launcher = new Launcher(directory);
        List<String> memory =
                launcher.run("run wordcount --platform memory --input", input).rows();
        assertThat(memory.stream().sorted().toList()).isEqualTo(plainLoop(input));
        assertThat(directory.resolve("tallybird-data")).doesNotExist();

        assertThat(launcher.run("run wordcount --platform batch --input", input).rows())
                .isEmpty();
        assertThat(launcher.run("dump wordcount --layer offline").rows()).isEqualTo(memory);
        assertThat(launcher.run("dump wordcount --layer online").rows()).isEmpty();

        assertThat(launcher.run("run wordcount --platform storm --until-idle --set words.CacheSize=100 --input", input)
                        .rows())
                .isEmpty();
        assertThat(launcher.run("dump wordcount --layer online").rows()).isEqualTo(memory);
        assertThat(launcher.run("dump wordcount").rows()).isEqualTo(memory);
    }

    /** The rows that a dump of the words in a directory should have, sorted. */
    static List<String> plainLoop(Path input) throws IOException {
        var counts = new HashMap<String, Long>();
        try (Stream<Path> files = Files.list(input)) {
            for (Path file : files.toList()) {
                String text = Files.readString(file).replaceFirst("^\uFEFF", "");
                Pattern.compile("\\S+")
                        .matcher(text)
                        .results()
                        .forEach(word -> counts.merge(word.group(), 1L, Long::sum));
            }
        }
        return counts.entrySet().stream()
                .map(count -> count.getKey().replace("\\", "\\\\") + "\t" + count.getValue())
                .sorted()
                .toList();
    }
}
