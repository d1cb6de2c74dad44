package dev.tallybird.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EngineLogTest {
    @Test
    void twoRunsShareTheFileThatErrorsName(@TempDir Path directory) {
        Path file = directory.resolve("job.0.log");
        Path older = directory.resolve("job.1.log");
        var first = new EngineLog.Appender(file, older, 200);
        var second = new EngineLog.Appender(file, older, 200);
        first.publish(new LogRecord(Level.SEVERE, "one"));
        second.publish(new LogRecord(Level.SEVERE, "two".repeat(100)));
        assertThat(file).content().containsSubsequence("one", "two");

        first.publish(new LogRecord(Level.SEVERE, "three"));
        assertThat(file).content().contains("three").doesNotContain("two");
        assertThat(older).content().containsSubsequence("one", "two");
    }
}
