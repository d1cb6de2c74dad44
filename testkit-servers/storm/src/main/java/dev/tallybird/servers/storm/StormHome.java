package dev.tallybird.servers.storm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A directory laid out like Storm's distribution. Its ports are fixed, since nobody else is in the namespace. */
record StormHome(Path directory) {
    static final int ZOOKEEPER_PORT = 2181;
    static final int NIMBUS_PORT = 6627;
    static final int SUPERVISOR_PORT = 6628;

    Path logs() {
        return directory.resolve("logs");
    }

    Path zooKeeperSettings() {
        return directory.resolve("conf/zoo.cfg");
    }

    void write() throws IOException {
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
