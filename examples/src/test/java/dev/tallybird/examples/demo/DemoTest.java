package dev.tallybird.examples.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.examples.Launcher;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoTest {
    @TempDir
    Path directory;

    @Test
    void countsAGeneratedLogInBothLayers() throws Exception {
        assertBothLayersAddUpTo(
                "50,000", new Launcher(directory, Demo.class).run("", directory).rows());
    }

    @Test
    void countsARealLogInBothLayers() throws Exception {
        Path log = Launcher.sharedData("weblog/apache_logs");
        assertBothLayersAddUpTo(
                "10,000",
                new Launcher(directory, Demo.class).run("", directory, log).rows());
    }

    @Test
    void aMissingOrDifferentPageFailsTheCheck() {
        Map<String, Parts> expected = Map.of("/a", new Parts(1, 2, 3));
        assertThatThrownBy(() -> Demo.requireEqual(Map.of(), expected)).hasMessageContaining("/a");
        assertThatThrownBy(() -> Demo.requireEqual(Map.of("/a", new Parts(2, 1, 3)), expected))
                .hasMessageContaining("/a");
    }

    private static void assertBothLayersAddUpTo(String total, List<String> output) {
        assertThat(output)
                .anyMatch(line -> line.matches(" *[1-9][\\d,]+ +[1-9][\\d,]+ +" + total + " +\\(all pages\\)"));
        assertThat(output).last().asString().contains("match a plain loop");
    }
}
