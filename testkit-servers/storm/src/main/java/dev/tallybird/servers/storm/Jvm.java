package dev.tallybird.servers.storm;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** How the fixture starts Java. */
final class Jvm {
    /** Small and quick to start. Performance data is named by process id, and ids repeat across namespaces. */
    static final List<String> OPTIONS = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData");

    static final String HOME = System.getProperty("java.home");

    private Jvm() {}

    /** The start of a command, to which the caller adds. */
    static List<String> command(String classPath) {
        var command = new ArrayList<>(List.of(Path.of(HOME, "bin", "java").toString(), "-Xmx1g", "-cp", classPath));
        command.addAll(OPTIONS);
        return command;
    }
}
