package dev.tallybird.files;

import dev.tallybird.TallybirdException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * A file, a directory or a glob.
 *
 * @param root an absolute path: all that comes before the first name with a wildcard
 * @param glob the rest, which may be empty
 */
record Location(String root, String glob) implements Serializable {
    static Location of(String text) {
        if (text.isEmpty() || text.contains("://")) {
            throw new TallybirdException("'" + text + "' is not a local file, directory or glob");
        }
        int wildcard = 0;
        while (wildcard < text.length() && "*?[{".indexOf(text.charAt(wildcard)) < 0) {
            wildcard++;
        }
        boolean literal = wildcard == text.length() || Files.exists(Path.of(text));
        int cut = literal ? text.length() : text.lastIndexOf('/', wildcard) + 1;
        return new Location(
                Path.of(text.substring(0, cut)).toAbsolutePath().normalize().toString(), text.substring(cut));
    }

    /** The files here now, in name order and by their real paths. A file with several names is listed once. */
    List<ListedFile> list() throws IOException {
        var walk = new Walk();
        walk.visit(Path.of(root), Path.of(""), glob.isEmpty());
        return new ArrayList<>(walk.files.values());
    }

    boolean isDirectory() {
        return glob.isEmpty() && Files.isDirectory(Path.of(root));
    }

    TallybirdException nothingThere() {
        if (!glob.isEmpty()) {
            return new TallybirdException("no file matches " + this);
        }
        if (isDirectory()) {
            return new TallybirdException(
                    "the directory " + this + " holds no files (names that start with '.' or '_' are skipped)");
        }
        return new TallybirdException(
                this + (Files.exists(Path.of(root)) ? " is not a regular file or a directory" : " does not exist"));
    }

    /** What a directory holds, in name order; nothing if it has just been removed. */
    static List<Path> children(Path directory) throws IOException {
        var children = new ArrayList<Path>();
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(directory)) {
            for (Path child : stream) {
                children.add(child);
            }
        } catch (NoSuchFileException e) {
            return List.of();
        }
        children.sort(null);
        return children;
    }

    @Override
    public String toString() {
        return Path.of(root).resolve(glob).toString();
    }

    private final class Walk {
        private final Map<Object, ListedFile> files = new LinkedHashMap<>();
        private final Set<Path> directories = new HashSet<>();
        private final @Nullable PathMatcher matcher = glob.isEmpty() ? null : compile();
        private final int depth =
                glob.contains("**") ? Integer.MAX_VALUE : Path.of(glob).getNameCount();

        void visit(Path path, Path relative, boolean selected) throws IOException {
            BasicFileAttributes attributes;
            Path real = path;
            try {
                if (directories.isEmpty() || Files.isSymbolicLink(path)) {
                    real = path.toRealPath();
                }
                attributes = Files.readAttributes(real, BasicFileAttributes.class);
            } catch (NoSuchFileException e) {
                return;
            }
            if (attributes.isRegularFile() && selected) {
                var file = ListedFile.of(real, attributes);
                files.putIfAbsent(file.identity(), file);
            } else if (attributes.isDirectory() && directories.add(real)) {
                for (Path child : children(real)) {
                    String name = child.getFileName().toString();
                    Path below = relative.resolve(name);
                    boolean matches = selected || (matcher != null && matcher.matches(below));
                    if (!name.startsWith(".") && !name.startsWith("_") && (matches || below.getNameCount() < depth)) {
                        visit(child, below, matches);
                    }
                }
            }
        }

        private PathMatcher compile() {
            // As in a shell, "**/" may stand for no directory at all. The JDK's groups do not nest.
            String pattern = glob.contains("{") ? glob : glob.replace("**/", "{**/,}");
            try {
                return Path.of(root).getFileSystem().getPathMatcher("glob:" + pattern);
            } catch (PatternSyntaxException e) {
                throw new TallybirdException(Location.this + " is not a valid glob: " + e.getDescription(), e);
            }
        }
    }
}
