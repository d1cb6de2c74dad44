package dev.tallybird.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each case fails with one message, and leaves the version that was published before it. */
class BadInputTest {
    private static final String QUERY = " aggregate --key shop --sum amount --time day";

    @TempDir
    static Path directory;

    private static Launcher launcher;

    @BeforeAll
    static void publishAVersion() throws Exception {
        launcher = new Launcher(directory);
        Files.writeString(directory.resolve("good.csv"), "shop,amount,day\na,1.5,2024-01-01\na,2,2024-01-02\n");
        launcher.run("run" + QUERY + " --platform batch --input good.csv").rows();
    }

    @AfterEach
    void theEarlierVersionStillReads() throws Exception {
        assertThat(launcher.run("dump" + QUERY).rows()).isEqualTo(List.of("a\t2\t3.5"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"memory", "batch", "storm"})
    void missingFile(String platform) throws Exception {
        launcher.run("run" + QUERY + " --until-idle --input absent.csv --platform", platform)
                .assertFailed(1, "absent.csv");
    }

    @Test
    void unknownColumn() throws Exception {
        Files.writeString(directory.resolve("renamed.csv"), "shop,price,day\nb,1,2024-01-03\n");
        launcher.run("run" + QUERY + " --platform batch --input renamed.csv")
                .assertFailed(1, "renamed.csv", "amount", "price");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            memory | b,lots,2024-01-04  | 'amount' | lots
            batch  | b,lots,2024-01-04  | 'amount' | lots
            batch  | b,1,2024-02-30     | 'day'    | 2024-02-30
            batch  | b,1,01/02/2024     | 'day'    | --time-format
            """)
    void badCell(String platform, String row, String column, String detail) throws Exception {
        Files.writeString(directory.resolve("bad.csv"), "shop,amount,day\nb,1,2024-01-03\n" + row + "\n");
        launcher.run("run" + QUERY + " --input bad.csv --platform", platform)
                .assertFailed(1, "bad.csv:3", column, detail);
    }

    @Test
    void badCellOnStormNamesALogThatHasTheStackTrace() throws Exception {
        Files.writeString(directory.resolve("bad.csv"), "shop,amount,day\nb,1,2024-01-03\nb,lots,2024-01-04\n");
        String log = "live/logs/aggregate-storm.0.log";
        launcher.run("run" + QUERY + " --platform storm --until-idle --input bad.csv --data live")
                .assertFailed(1, "bad.csv:3", "lots", log);
        assertThat(directory.resolve(log)).content().contains("lots", "\tat ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"run --platform batch", "run --platform storm --until-idle", "dump"})
    void anotherQueryOnTheSameData(String command) throws Exception {
        launcher.run(command + " aggregate --key day --sum amount --time day --input good.csv")
                .assertFailed(1, "--key shop", "--key day");
    }
}
