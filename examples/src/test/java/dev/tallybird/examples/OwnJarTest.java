package dev.tallybird.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles the job in docs/launcher.md into a jar that is not on the launcher's class path. */
class OwnJarTest {
    @TempDir
    static Path directory;

    private static Launcher launcher;

    @BeforeAll
    static void buildJar() throws Exception {
        String page = Files.readString(Path.of(System.getProperty("tallybird.root"), "docs", "launcher.md"));
        String source = Pattern.compile("(?s)```java\n(.*?)```")
                .matcher(page)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        String unserializable = source.replace("LineLengths", "Captures")
                .replace("var schema", "var worker = new Thread();\nvar schema")
                .replace("line.length()", "worker.getPriority()");
        String classes = directory.resolve("classes").toString();
        runTool(
                "javac",
                "-proc:none",
                "-cp",
                System.getProperty("java.class.path"),
                "-d",
                classes,
                Files.writeString(directory.resolve("LineLengths.java"), source).toString(),
                Files.writeString(directory.resolve("Captures.java"), unserializable)
                        .toString());
        runTool("jar", "cf", directory.resolve("my.jar").toString(), "-C", classes, ".");
        Files.writeString(directory.resolve("lines.txt"), "one\ntwo\nthree\n");
        launcher = new Launcher(directory);
    }

    @Test
    void runsOnEveryPlatform() throws Exception {
        String job = " com.example.LineLengths --jar my.jar --input lines.txt";
        String[] expected = {"3\t2", "5\t1"};
        assertThat(launcher.run("run" + job + " --platform memory").rows()).containsExactly(expected);
        for (String platform : new String[] {"batch", "storm"}) {
            launcher.run("run" + job + " --until-idle --platform " + platform + " --data " + platform)
                    .rows();
            assertThat(launcher.run("dump" + job + " --data " + platform).rows())
                    .containsExactly(expected);
        }
    }

    @Test
    void aFunctionThatCannotBeSerializedIsNamedAndPublishesNothing() throws Exception {
        launcher.run("run com.example.LineLengths --jar my.jar --input lines.txt --platform batch")
                .rows();
        Files.writeString(directory.resolve("more.txt"), "six\n");
        for (String platform : new String[] {"memory", "batch", "storm"}) {
            launcher.run("run com.example.Captures --jar my.jar --input more.txt --until-idle --platform " + platform)
                    .assertFailed(1, "lengths", "java.lang.Thread");
        }
        assertThat(launcher.run("get com.example.LineLengths --jar my.jar 3").rows())
                .containsExactly("3\t2");
    }

    private static void runTool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
