package dev.tallybird.cli;

import dev.tallybird.TallybirdException;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;

/** Joins a class path into the one jar that a Storm cluster takes. */
final class TopologyJar {
    /** A worker has Storm and its logging already, and can use no embedded store. */
    private static final Pattern UNWANTED_JARS =
            Pattern.compile("(storm-(client|server|shaded-deps)|log4j|slf4j|rocksdbjni)-.*\\.jar");
    /** Signatures would not hold, and a worker refuses a second copy of its configuration. */
    private static final Pattern UNWANTED_FILES = Pattern.compile(
            "META-INF/([^/]*\\.(SF|RSA|DSA|EC)|MANIFEST\\.MF|INDEX\\.LIST)|(.*/)?module-info\\.class|(defaults|storm)\\.yaml|log4j2\\..*");

    private final JarOutputStream out;
    private final Set<String> written = new HashSet<>();
    private final Map<String, ByteArrayOutputStream> services = new TreeMap<>();

    private TopologyJar(JarOutputStream out) {
        this.out = out;
    }

    /** Writes the launcher's class path and the user's jar. */
    static void write(Invocation invocation, Path jar) {
        var classPath =
                new ArrayList<>(List.of(System.getProperty("java.class.path").split(File.pathSeparator, -1)));
        invocation.arguments().find(Catalog.JAR).ifPresent(classPath::add);
        write(classPath.stream().filter(entry -> !entry.isEmpty()).map(Path::of).toList(), jar);
    }

    /** As on a class path, the first of two files with one name wins. Lists of services are joined. */
    static void write(List<Path> classPath, Path jar) {
        var manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MULTI_RELEASE, "true");
        try (var out = new JarOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)), manifest)) {
            out.setLevel(Deflater.BEST_SPEED);
            new TopologyJar(out).addAll(classPath);
        } catch (IOException e) {
            throw new TallybirdException("cannot write the jar " + jar + ": " + TallybirdException.describe(e), e);
        }
    }

    private void addAll(List<Path> classPath) throws IOException {
        for (Path entry : classPath) {
            if (Files.isDirectory(entry)) {
                addTree(entry);
            } else if (Files.exists(entry)
                    && !UNWANTED_JARS.matcher(entry.getFileName().toString()).matches()) {
                try (FileSystem zip = FileSystems.newFileSystem(entry)) {
                    addTree(zip.getPath("/"));
                }
            }
        }
        for (Map.Entry<String, ByteArrayOutputStream> service : services.entrySet()) {
            out.putNextEntry(new ZipEntry(service.getKey()));
            service.getValue().writeTo(out);
        }
    }

    private void addTree(Path root) throws IOException {
        try (Stream<Path> tree = Files.walk(root)) {
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                String name = root.relativize(file).toString().replace(File.separatorChar, '/');
                if (name.startsWith("META-INF/services/")) {
                    ByteArrayOutputStream list = services.computeIfAbsent(name, unknown -> new ByteArrayOutputStream());
                    Files.copy(file, list);
                    list.write('\n');
                } else if (!UNWANTED_FILES.matcher(name).matches() && written.add(name)) {
                    out.putNextEntry(new ZipEntry(name));
                    Files.copy(file, out);
                }
            }
        }
    }
}
