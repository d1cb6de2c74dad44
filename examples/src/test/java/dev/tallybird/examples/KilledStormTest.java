package dev.tallybird.examples;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.job.JobArguments;
import dev.tallybird.store.StoreClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Ends a running topology while its input grows. Appends stop in mid-word, as a buffered writer's do. */
class KilledStormTest {
    private static final String RUN = "run wordcount --platform storm --input texts";
    private static final String MARKER = "tick";
    private static final int PAUSE_MILLIS = 10;

    @TempDir
    Path directory;

    private final SplittableRandom words = new SplittableRandom(3);
    private Launcher launcher;
    private Path texts;

    @BeforeEach
    void createInput() throws IOException {
        launcher = new Launcher(directory);
        texts = Files.createDirectory(directory.resolve("texts"));
        Files.createFile(texts.resolve("0.txt"));
        Files.createFile(texts.resolve("1.txt"));
    }

    @Test
    void tenKillsLoseAndDoubleNothing() throws Exception {
        var moments = new SplittableRandom(4);
        for (int kill = 0; kill < 10; kill++) {
            long before = committedMarkers();
            try (Launcher.Running storm = launcher.start(RUN + " --set CacheSize=" + moments.nextInt(10, 2000))) {
                // Three kills fall in the start-up, and the rest among commits.
                boolean early = kill % 4 == 0;
                if (!early) {
                    appendUntilCommitted(storm, before);
                }
                for (int appends = moments.nextInt(early ? 300 : 60); appends > 0; appends--) {
                    append();
                }
                assertRunning(storm);
            }
            assertThat(committedMarkers()).isGreaterThanOrEqualTo(before);
        }
        assertFinishesExact();
    }

    @Test
    void sigtermStopsItCleanly() throws Exception {
        try (Launcher.Running storm = launcher.start(RUN)) {
            appendUntilCommitted(storm, 0);
            storm.process().destroy();
            assertThat(storm.await().rows()).isEmpty();
        }
        assertFinishesExact();
    }

    private void assertFinishesExact() throws Exception {
        launcher.run(RUN + " --until-idle").rows();
        assertThat(launcher.run("dump wordcount").rows().stream().sorted().toList())
                .isEqualTo(WordCountTest.plainLoop(texts));
    }

    private void appendUntilCommitted(Launcher.Running storm, long before) throws Exception {
        while (committedMarkers() == before) {
            assertRunning(storm);
            for (int i = 0; i < 10; i++) {
                append();
            }
        }
    }

    private static void assertRunning(Launcher.Running storm) throws IOException {
        assertThat(storm.process().isAlive()).as(Files.readString(storm.err())).isTrue();
    }

    private void append() throws IOException, InterruptedException {
        var text = new StringBuilder("end " + MARKER + "\n");
        words.ints(200, 0, 5000).forEach(word -> text.append('w').append(word).append(word % 8 == 0 ? '\n' : ' '));
        Files.writeString(texts.resolve(words.nextInt(2) + ".txt"), text + "half", APPEND);
        Thread.sleep(PAUSE_MILLIS);
    }

    private long committedMarkers() {
        var arguments = new JobArguments(
                Map.of("--data", directory.resolve("tallybird-data").toString()));
        try (StoreClient<String, Long> client =
                new WordCount().define(arguments).store().openClient()) {
            return client.get(MARKER).orElse(0L);
        }
    }
}
