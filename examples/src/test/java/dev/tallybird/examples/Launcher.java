package dev.tallybird.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tallybird.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the launcher as users do: in a JVM of its own, from some directory. */
public final class Launcher {
    private final Path directory;
    private final Class<?> mainClass;

    public Launcher(Path directory) {
        this(directory, Main.class);
    }

    public Launcher(Path directory, Class<?> mainClass) {
        this.directory = directory;
        this.mainClass = mainClass;
    }

    /** A real input from beside the checkout. Skips the test where there is none. */
    public static Path sharedData(String name) {
        Path path = Path.of(System.getProperty("tallybird.root"))
                .resolveSibling("shared/data")
                .resolve(name);
        assumeTrue(Files.exists(path), "there is no " + path);
        return path;
    }

    /** Runs the words of {@code command}, and then {@code more} as they are. */
    public Outcome run(String command, Object... more) throws IOException, InterruptedException {
        try (Running running = start(command, more)) {
            return running.await();
        }
    }

    Running start(String command, Object... more) throws IOException {
        Path out = Files.createTempFile(directory, "launcher", ".out");
        Path err = Files.createTempFile(directory, "launcher", ".err");
        ProcessBuilder process =
                prepare(command, more).redirectOutput(out.toFile()).redirectError(err.toFile());
        return new Running(process.start(), out, err);
    }

    ProcessBuilder prepare(String command, Object... more) {
        var words = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--enable-native-access=ALL-UNNAMED",
                "-Djava.io.tmpdir=" + directory,
                "-cp",
                System.getProperty("java.class.path"),
                mainClass.getName()));
        words.addAll(command.isEmpty() ? List.of() : List.of(command.split(" ", -1)));
        for (Object word : more) {
            words.add(word.toString());
        }
        var process = new ProcessBuilder(words).directory(directory.toFile());
        process.environment().put("LC_ALL", "C.UTF-8");
        // The JVM would announce them on standard error.
        process.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        return process;
    }

    record Running(Process process, Path out, Path err) implements AutoCloseable {
        Outcome await() throws IOException, InterruptedException {
            return new Outcome(process.waitFor(), Files.readString(out), Files.readString(err));
        }

        /** Sends SIGKILL. */
        @Override
        public void close() {
            process.destroyForcibly().onExit().join();
        }
    }

    public record Outcome(int status, String out, String err) {
        /** The output of a command that must have succeeded, with no engine's log on the terminal. */
        public List<String> rows() {
            assertThat(status).as(err).isZero();
            assertThat(err).doesNotContain("INFO", "WARN", "SLF4J", "log4j", "\tat ");
            return out.lines().toList();
        }

        /** Checks for one line of complaint that has all of {@code fragments}, with no stack trace and no results. */
        public void assertFailed(int expectedStatus, String... fragments) {
            assertThat(status).as(err).isEqualTo(expectedStatus);
            assertThat(out).isEmpty();
            assertThat(err).doesNotContain("\tat ", "Exception");
            assertThat(err.lines().filter(line -> line.startsWith("tallybird: ")))
                    .singleElement()
                    .asString()
                    .contains(fragments);
        }
    }
}
