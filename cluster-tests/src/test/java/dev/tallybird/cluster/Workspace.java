package dev.tallybird.cluster;

import dev.tallybird.servers.storm.TopologyJar;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A run's new directory under {@code target}, where its logs outlast it. */
record Workspace(Path directory) {
    /** Makes the directory, and sends this JVM's log there. Call it before anything logs. */
    static Workspace open(String name) throws IOException {
        Path directory = Files.createTempDirectory(testClasses().getParent(), name + "-");
        System.setProperty(
                "tallybird.driver.log", directory.resolve("driver.log").toString());
        System.setProperty("log4j.configurationFile", "driver-log.xml");
        System.out.println("Logs are in " + directory);
        return new Workspace(directory);
    }

    /** A place for what is of no use afterwards. */
    static Path scratch(String name) {
        return Path.of(System.getProperty("java.io.tmpdir"), name);
    }

    /** The jobs with their run-time dependencies, and without Storm. */
    static Path topologyJar() throws IOException {
        var classPath = new ArrayList<>(List.of(testClasses()));
        String listed = Files.readString(testClasses().resolveSibling("topology-classpath.txt"));
        for (String entry : listed.strip().split(File.pathSeparator, -1)) {
            classPath.add(Path.of(entry));
        }
        return TopologyJar.write(scratch("topology.jar"), classPath);
    }

    private static Path testClasses() throws IOException {
        try {
            return Path.of(Workspace.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
    }
}
