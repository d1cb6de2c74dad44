package dev.tallybird.bench.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Generated files and the digests of their right answers, kept between runs. */
final class Inputs {
    /** Raise this when a generator or a user function changes. */
    private static final int VERSION = 1;

    private final Path folder;

    Inputs(Path cache) throws IOException {
        folder = Files.createDirectories(cache.resolve("v" + VERSION));
    }

    Path file(Input input) throws IOException {
        Path file = folder.resolve(input.name() + ".txt");
        // The digest is written last, so it marks the file as whole.
        if (!Files.exists(digestFile(input))) {
            Generator.write(input, file);
            Files.writeString(
                    digestFile(input), Oracle.digest(input.workload(), file).toString());
        }
        return file;
    }

    String expectedDigest(Input input) throws IOException {
        return Files.readString(digestFile(input));
    }

    private Path digestFile(Input input) {
        return folder.resolve(input.name() + ".digest");
    }
}
