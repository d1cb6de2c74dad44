package dev.tallybird.servers.storm;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Merges a class path into one jar, as Maven's shade plugin does with its services transformer. */
public final class TopologyJar {
    private static final Pattern LEFT_OUT =
            Pattern.compile("META-INF/([^/]*\\.(MF|SF|RSA|DSA)|versions/.*)|module-info.class");

    private final ZipOutputStream out;
    private final Set<String> written = new HashSet<>();
    private final Map<String, ByteArrayOutputStream> services = new TreeMap<>();

    private TopologyJar(ZipOutputStream out) {
        this.out = out;
    }

    /** Writes {@code jar} from jars and directories, which should not include Storm's. Of two files with one name, the first wins. */
    public static Path write(Path jar, List<Path> classPath) throws IOException {
        try (var out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
            out.setLevel(Deflater.NO_COMPRESSION);
            var merged = new TopologyJar(out);
            for (Path entry : classPath) {
                if (Files.isDirectory(entry)) {
                    merged.add(entry);
                } else {
                    try (FileSystem archive = FileSystems.newFileSystem(entry)) {
                        merged.add(archive.getPath("/"));
                    }
                }
            }
            for (Map.Entry<String, ByteArrayOutputStream> service : merged.services.entrySet()) {
                out.putNextEntry(new ZipEntry(service.getKey()));
                service.getValue().writeTo(out);
            }
        }
        return jar;
    }

    private void add(Path root) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String name = root.relativize(file).toString();
                if (name.startsWith("META-INF/services/")) {
                    ByteArrayOutputStream providers =
                            services.computeIfAbsent(name, unused -> new ByteArrayOutputStream());
                    Files.copy(file, providers);
                    providers.write('\n');
                } else if (!LEFT_OUT.matcher(name).matches() && written.add(name)) {
                    out.putNextEntry(new ZipEntry(name));
                    Files.copy(file, out);
                }
            }
        }
    }
}
