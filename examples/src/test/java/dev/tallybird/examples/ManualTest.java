package dev.tallybird.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiles and runs the manual's Java fragments, and compares what each prints with the text block after it. */
class ManualTest {
    private static final Pattern FRAGMENT =
            Pattern.compile("(?s)```java\n(?!package )(.*?)```\n(?:\n```text\n(.*?)```)?");
    private static final List<String> OWN_PACKAGES = List.of(
            "",
            ".algebra",
            ".batch",
            ".builder",
            ".codec",
            ".files",
            ".jdbc",
            ".job",
            ".kafka",
            ".memory",
            ".option",
            ".producer",
            ".redis",
            ".rocksdb",
            ".rollup",
            ".service",
            ".services",
            ".sketch",
            ".sink",
            ".source",
            ".store",
            ".storm",
            ".testkit",
            ".time",
            ".versioned");

    record Fragment(String page, String code, String output) {
        @Override
        public String toString() {
            return page + ": " + code.lines().findFirst().orElseThrow();
        }
    }

    static List<Fragment> fragments() throws IOException {
        Path root = Path.of(System.getProperty("tallybird.root"));
        var fragments = new ArrayList<Fragment>();
        try (Stream<Path> docs = Files.list(root.resolve("docs"))) {
            for (Path page : Stream.concat(Stream.of(root.resolve("README.md")), docs.sorted())
                    .toList()) {
                FRAGMENT.matcher(Files.readString(page))
                        .results()
                        .forEach(found -> fragments.add(new Fragment(
                                page.getFileName().toString(),
                                found.group(1),
                                Objects.requireNonNullElse(found.group(2), ""))));
            }
        }
        return fragments;
    }

    @ParameterizedTest
    @MethodSource("fragments")
    void printsWhatThePageSays(Fragment fragment, @TempDir Path directory) throws Exception {
        String imports = OWN_PACKAGES.stream()
                .map(name -> "import dev.tallybird" + name + ".*;")
                .collect(Collectors.joining());
        Path source = Files.writeString(
                directory.resolve("Example.java"),
                imports
                        + "import org.apache.kafka.common.serialization.*;"
                        + "import java.nio.file.*; import java.time.*; import java.util.*; import java.util.function.*;"
                        + "public class Example { public static void main(String[] arguments) throws Exception {\n"
                        + fragment.code() + "}}");
        int compiled = ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(
                        System.out,
                        System.err,
                        "-proc:none",
                        "-cp",
                        System.getProperty("java.class.path"),
                        source.toString());
        assertThat(compiled).as("javac's exit status").isZero();

        Launcher.Outcome outcome = new Launcher(directory, Runner.class).run("");

        assertThat(outcome.status()).as(outcome.err()).isZero();
        assertThat(outcome.out()).isEqualTo(fragment.output());
    }

    /** Runs the example in the working directory, and ends the threads that Storm leaves. */
    public static final class Runner {
        private Runner() {}

        public static void main(String[] arguments) throws Exception {
            try (var loader = new URLClassLoader(
                    new URL[] {Path.of("").toAbsolutePath().toUri().toURL()})) {
                Thread.currentThread().setContextClassLoader(loader);
                loader.loadClass("Example").getMethod("main", String[].class).invoke(null, (Object) arguments);
            } catch (ReflectiveOperationException e) {
                e.printStackTrace();
                System.exit(1);
            }
            System.exit(0);
        }
    }
}
