package dev.tallybird.cli;

import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.regex.PatternSyntaxException;

/** Foresees whether {@code --input} would take in a file that a run has yet to write. */
final class InputOverlap {
    private InputOverlap() {}

    /** Whether {@code input} names or matches the file, or a directory above it. */
    static boolean covers(String input, Path file) {
        Path pattern = Path.of(input).toAbsolutePath().normalize();
        Path target = file.toAbsolutePath().normalize();
        Path shared = pattern;
        while (!target.startsWith(shared) && shared.getParent() != null) {
            shared = shared.getParent();
        }
        Path below = shared.relativize(target);
        for (Path name : below) {
            if (name.toString().startsWith(".") || name.toString().startsWith("_")) {
                return false; // Sources skip such names.
            }
        }
        return shared.equals(pattern) || matchesPartOf(shared.relativize(pattern), below);
    }

    private static boolean matchesPartOf(Path glob, Path path) {
        try {
            PathMatcher matcher = glob.getFileSystem().getPathMatcher("glob:" + glob);
            for (Path part = path; part != null; part = part.getParent()) {
                if (matcher.matches(part)) {
                    return true;
                }
            }
            return false;
        } catch (PatternSyntaxException e) {
            return false; // It is a plain name, or the source reports it.
        }
    }
}
