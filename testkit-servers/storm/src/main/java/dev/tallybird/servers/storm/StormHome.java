package dev.tallybird.servers.storm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/** A directory laid out like Storm's distribution. Its ports are fixed, since nobody else is in the namespace. */
record StormHome(Path directory) {
    static final int ZOOKEEPER_PORT = 2181;
    static final int NIMBUS_PORT = 6627;
    static final int SUPERVISOR_PORT = 6628;
    private static final int FIRST_SLOT = 6700;

    Path logs() {
        return directory.resolve("logs");
    }

    Path zooKeeperSettings() {
        return directory.resolve("conf/zoo.cfg");
    }

    /** Writes the distribution, with {@code settings} as further lines of {@code storm.yaml}. */
    void write(List<String> settings) throws IOException {
        Files.createDirectories(logs());
        for (String library : List.of("lib", "lib-worker")) {
            Path folder = Files.createDirectories(directory.resolve(library));
            for (String jar : resource(library + ".txt").strip().split(File.pathSeparator, -1)) {
                Files.createSymbolicLink(folder.resolve(Path.of(jar).getFileName()), Path.of(jar));
            }
        }
        for (String name : List.of("conf/storm.yaml", "conf/zoo.cfg", "log4j2/worker.xml", "log4j2/console.xml")) {
            Path file = directory.resolve(name);
            Files.createDirectories(file.getParent());
            Files.writeString(
                    file,
                    resource(file.getFileName().toString())
                            .replace("@HOME@", directory.toString())
                            .replace("@JVM@", String.join(" ", Jvm.OPTIONS)));
        }
        var yaml = new ArrayList<>(settings);
        // The state holds several copies of each topology's jar, so it goes with the namespace.
        yaml.add("storm.local.dir: \"" + Files.createTempDirectory("storm").resolve("state") + "\"");
        Files.write(directory.resolve("conf/storm.yaml"), yaml, StandardOpenOption.APPEND);
    }

    /** Writes the settings of a supervisor, which stands for a machine, and returns their name on the class path. */
    String writeSupervisor(int number) throws IOException {
        int slot = FIRST_SLOT + 2 * number;
        String name = "supervisor-" + number + ".yaml";
        Files.writeString(
                directory.resolve("conf").resolve(name),
                Files.readString(directory.resolve("conf/storm.yaml")).replace("/state\"", "/state-" + number + "\"")
                        + "supervisor.thrift.port: " + (SUPERVISOR_PORT + number) + "\n"
                        + "supervisor.slots.ports: " + List.of(slot, slot + 1) + "\n");
        return name;
    }

    /** Java as Storm's own script starts it, up to the main class. */
    List<String> java(String library, List<Path> jars) {
        var classPath = new StringBuilder(directory.resolve(library) + "/*");
        jars.forEach(jar -> classPath.append(File.pathSeparator).append(jar));
        List<String> command = Jvm.command(classPath + File.pathSeparator + directory.resolve("conf"));
        command.addAll(List.of(
                "-Dstorm.home=" + directory,
                "-Dstorm.log.dir=" + logs(),
                "-Dlog4j.configurationFile=" + directory.resolve("log4j2/console.xml")));
        return command;
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = requireNonNull(StormHome.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
