package dev.tallybird.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles the manual's job classes into a jar that is not on the launcher's class path. */
class OwnJarTest {
    @TempDir
    static Path directory;

    private static Launcher launcher;

    @BeforeAll
    static void buildJar() throws Exception {
        String source = classIn("launcher.md");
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
                Files.writeString(directory.resolve("LineCounts.java"), classIn("builder.md"))
                        .toString(),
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

    @Test
    void aBuilderJobRunsAndSetReachesItsNodes() throws Exception {
        String job = " com.example.LineCounts --jar my.jar";
        launcher.run("run" + job + " --platform batch").assertFailed(2, "--input");
        launcher.run("run" + job + " --platform batch --input lines.txt").rows();

        assertThat(launcher.run("get" + job + " two").rows()).containsExactly("two\t1");
        assertThat(launcher.run("explain" + job + " --platform batch --set segment-1.CacheSize=7 --set sum.Reducers=3")
                        .out())
                .contains("CacheSize = 7 (set at 'segment-1')", "Reducers = 3 (set at 'sum')");
    }

    @Test
    void confReachesTheEngine() throws Exception {
        String run =
                "run com.example.LineCounts --jar my.jar --data conf --input lines.txt --platform storm --until-idle"
                        + " --conf topology.debug=false --conf topology.acker.executors=";

        launcher.run(run + "0").assertFailed(1, "topology.acker.executors", "at least 1");
        launcher.run(run + "many").assertFailed(2, "topology.acker.executors", "'many'");
    }

    private static String classIn(String page) throws IOException {
        return Pattern.compile("(?s)```java\n(package .*?)```")
                .matcher(Files.readString(Path.of(System.getProperty("tallybird.root"), "docs", page)))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }

    private static void runTool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
