package dev.tallybird.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
    @TempDir
    Path directory;

    private Launcher launcher;

    @BeforeEach
    void createLauncher() {
        launcher = new Launcher(directory);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                               | a command is required
            frobnicate wordcount                                             | frobnicate
            run                                                              | wordcount, aggregate
            run wordcont --platform batch                                    | wordcont
            run java.lang.String --platform batch                            | does not implement
            run my.Job --jar absent.jar --platform batch                     | absent.jar
            run wordcount --input x                                          | --platform
            run wordcount --platform batch                                   | --input
            run wordcount --platform spark --input x                         | spark
            run wordcount --platform batch --input x y                       | unexpected argument
            run wordcount --platform batch --input x --input y               | more than once
            run wordcount --platform batch --input                           | needs a value
            run wordcount --platform batch --input x --key a                 | --key
            run wordcount --platform batch --input x --to 2024-01-01         | no time
            run wordcount --platform batch --input x --set CacheSize         | Option=VALUE
            run wordcount --platform batch --input x --set CacheSize=-1      | negative
            run wordcount --platform batch --input x --set Cache=1           | CacheSize
            run wordcount --platform batch --input x --set wrds.CacheSize=1  | counts, words
            run wordcount --platform batch --input x --set wrds.CacheSize=1  | did you mean 'words'
            run wordcount --platform batch --input x --conf workers          | KEY=VALUE
            run wordcount --platform batch --input x --trap x/bad            | with --trap
            run wordcount --platform storm --input *.txt --trap .            | with --trap
            run ad-clicks --platform batch --input x                         | --campaigns
            run ad-clicks --platform batch --input x --campaigns y --trap y  | with --trap
            run wordcount --platform batch --input .                         | inside the input
            run wordcount --platform batch --input *                         | inside the input
            run aggregate --platform batch --input x                         | --key
            run aggregate --platform storm --input x --key a --time t --to 2024-01-01 | storm
            run aggregate --platform batch --input x --key a --time t --to tomorrow   | tomorrow
            run aggregate --platform batch --input x --key a --time t --batch 2d      | 1d, 1h
            run aggregate --platform batch --key a --from 2024-02-01 --to 2024-01-01  | later
            get wordcount                                                    | at least one key
            get aggregate --key a,b x                                        | 2 fields
            dump wordcount --layer both                                      | hybrid, offline, online
            explain wordcount --platform batch --format png                  | dot, text
            """)
    void wrongUsageExitsWithTwoAndCreatesNothing(String command, String complaint) throws Exception {
        Launcher.Outcome outcome = launcher.run(command);
        outcome.assertFailed(2, complaint, "--help");
        assertThat(outcome.err()).hasLineCount(1);
        assertThat(directory.resolve("tallybird-data")).doesNotExist();
    }

    @Test
    void helpListsJobsAndTheirOptions() throws Exception {
        assertThat(String.join("\n", launcher.run("--help").rows())).contains("explain", "wordcount", "aggregate");
        assertThat(String.join("\n", launcher.run("run aggregate --help").rows()))
                .contains("--until-idle", "--sum COL");
    }

    @Test
    void readingCreatesNothing() throws Exception {
        assertThat(launcher.run("dump wordcount").rows()).isEmpty();
        launcher.run("get wordcount alice").assertFailed(1, "alice", "tallybird-data");
        assertThat(directory.resolve("tallybird-data")).doesNotExist();
    }

    @Test
    void getTakesKeysAsDumpPrintsThemOrFieldByField() throws Exception {
        Files.writeString(directory.resolve("t.csv"), "a,b\n\"x\ty\",\"1\n2\"\n-5,\n-5,\n--z,\\\n");
        launcher.run("run aggregate --key a,b --platform batch --input t.csv").rows();
        assertThat(launcher.run("dump aggregate --key=a,b").rows())
                .containsExactly("--z\t\\\\\t1", "-5\t\t2", "x\\ty\t1\\n2\t1");
        assertThat(launcher.run("get aggregate --key a,b", "x\\ty\t1\\n2", "-5", "", "--", "--z", "\\\\")
                        .rows())
                .containsExactly("x\\ty\t1\\n2\t1", "-5\t\t2", "--z\t\\\\\t1");

        Launcher.Outcome partly = launcher.run("get aggregate --key a,b no such", "-5\t");
        assertThat(partly.status()).isEqualTo(1);
        assertThat(partly.out()).isEqualTo("-5\t\t2\n");
        assertThat(partly.err()).contains("no\tsuch");
    }

    @ParameterizedTest
    @ValueSource(strings = {"memory", "batch", "storm"})
    void explainShowsSettingsAndRunsNothing(String platform) throws Exception {
        String explain = "explain wordcount --set words.CacheSize=123 --platform " + platform;
        assertThat(String.join("\n", launcher.run(explain).rows())).contains(platform, "words", "counts", "123");
        assertThat(launcher.run(explain + " --format dot").rows())
                .first()
                .asString()
                .startsWith("digraph");
        assertThat(directory.resolve("tallybird-data")).doesNotExist();
    }

    @Test
    void aClosedPipeEndsItQuietly() throws Exception {
        Files.writeString(
                directory.resolve("t.txt"),
                IntStream.range(0, 100_000).mapToObj(i -> i + "\n").collect(joining()));
        Process process = launcher.prepare("run wordcount --platform memory --input t.txt")
                .start();
        assertThat(process.getInputStream().read()).isEqualTo('0');
        process.getInputStream().close();
        assertThat(new String(process.getErrorStream().readAllBytes(), UTF_8)).isEmpty();
        assertThat(process.waitFor()).isZero();
    }
}
