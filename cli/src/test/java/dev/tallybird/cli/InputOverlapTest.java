package dev.tallybird.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InputOverlapTest {
    private static final Path LOG = Path.of("/home/a [1]/data/logs/job.0.log");

    @ParameterizedTest
    @ValueSource(strings = {".", "..", "data", "*", "**", "d*", "*/*", "**/*.log", "{in,data}", "../*/data"})
    void theseReachTheLog(String input) {
        assertThat(InputOverlap.covers("/home/a [1]/" + input, LOG)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"in", "data.txt", "data/in", "*.log", "**/*.csv", "in/*", "[", "../b/*"})
    void theseDoNot(String input) {
        assertThat(InputOverlap.covers("/home/a [1]/" + input, LOG)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {".data", "_data"})
    void aHiddenDirectoryMayBeInsideTheInput(String name) {
        assertThat(InputOverlap.covers(".", Path.of(name, "logs/job.0.log"))).isFalse();
    }
}
