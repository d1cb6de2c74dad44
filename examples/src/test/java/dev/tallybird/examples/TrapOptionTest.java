package dev.tallybird.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrapOptionTest {
    private static final String QUERY = " aggregate --key shop --sum amount --time day --input sales.csv --trap bad";

    @TempDir
    Path directory;

    private Launcher launcher;

    @BeforeEach
    void writeInput() throws IOException {
        launcher = new Launcher(directory);
        Files.writeString(
                directory.resolve("sales.csv"), "shop,amount,day\na,1,2024-01-01\na,lots,2024-01-01\na,2,2024-01-02\n");
    }

    @Test
    void memoryReportsTrappedRecordsAndWritesNothing() throws Exception {
        Launcher.Outcome outcome = launcher.run("run" + QUERY + " --platform memory");

        assertThat(outcome.rows()).containsExactly("a\t2\t3");
        assertThat(outcome.err()).contains("sales.csv:3\tsource\t", "\ta,lots,2024-01-01\n", "1 records trapped");
        assertThat(directory.resolve("bad")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"batch", "storm --until-idle"})
    void aBadRowIsWrittenOnce(String platform) throws Exception {
        for (int round = 0; round < 2; round++) {
            launcher.run("run" + QUERY + " --platform " + platform).rows();
        }

        assertThat(launcher.run("dump" + QUERY).rows()).containsExactly("a\t2\t3");
        assertThat(launcher.run("run wordcount --platform memory --input bad").rows())
                .contains("a,lots,2024-01-01\t1", "source\t1");
    }

    @Test
    void aRunWithAnEndWritesTheTrapToo() throws Exception {
        launcher.run("run" + QUERY + " --platform batch --to 2024-01-02").rows();

        assertThat(launcher.run("dump" + QUERY).rows()).containsExactly("a\t1\t1");
        assertThat(launcher.run("run wordcount --platform memory --input bad").rows())
                .contains("a,lots,2024-01-01\t1");
    }

    @Test
    void wordcountAndAdClicksTakeATrapToo() throws Exception {
        Files.write(directory.resolve("words.txt"), new byte[] {'a', '\n', (byte) 0xff, '\n'});
        Files.writeString(directory.resolve("clicks.csv"), "time,campaign\nsoon,c\n2024-01-02,c\n");
        Files.writeString(directory.resolve("campaigns.csv"), "time,campaign,advertiser,price\n2024-01-01,c,a,0.5\n");

        Launcher.Outcome words = launcher.run("run wordcount --platform memory --input words.txt --trap bad");
        Launcher.Outcome clicks =
                launcher.run("run ad-clicks --platform memory --input clicks.csv --campaigns campaigns.csv --trap bad");

        assertThat(words.rows()).containsExactly("a\t1");
        assertThat(words.err()).contains("words.txt:2");
        assertThat(clicks.rows()).containsExactly("a\t1\t0.5");
        assertThat(clicks.err()).contains("clicks.csv:2");
    }
}
