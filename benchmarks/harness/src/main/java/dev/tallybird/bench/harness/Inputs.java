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
        // The last answer to be written marks the file as whole.
        if (Files.exists(digestFile(input)) || Files.exists(boundsFile(input, Accuracy.SPARK))) {
            return file;
        }
        Generator.write(input, file);
        if (input.workload().isApproximate()) {
            var oracle = new SketchOracle(input.workload(), file);
            for (Accuracy accuracy : Accuracy.values()) {
                oracle.bounds(accuracy).write(boundsFile(input, accuracy));
            }
        } else {
            Files.writeString(
                    digestFile(input), Oracle.digest(input.workload(), file).toString());
        }
        return file;
    }

    Bounds bounds(Input input, Accuracy accuracy) throws IOException {
        return Bounds.read(boundsFile(input, accuracy));
    }

    private Path boundsFile(Input input, Accuracy accuracy) {
        return folder.resolve(input.name() + "." + accuracy + ".bounds");
    }

    String expectedDigest(Input input) throws IOException {
        return Files.readString(digestFile(input));
    }

    private Path digestFile(Input input) {
        return folder.resolve(input.name() + ".digest");
    }
}
