package dev.tallybird.bench.workloads;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Writes a result in the form that the harness checks: a line per key, with tabs between columns, in any order. */
public final class Rows implements Closeable {
    private final Writer writer;

    /** Opens one of the files of a result folder. */
    public Rows(Path folder, int part) throws IOException {
        writer = Files.newBufferedWriter(Files.createDirectories(folder).resolve("part-" + part));
    }

    /** Reads the rows of a result folder. */
    public static void forEach(Path folder, Consumer<String> action) throws IOException {
        try (var parts = Files.newDirectoryStream(folder, "part-*")) {
            for (Path part : parts) {
                try (Stream<String> rows = Files.lines(part)) {
                    rows.forEach(action);
                }
            }
        }
    }

    public static String of(Object key, Object value) {
        return key + "\t" + value;
    }

    /** A set, list or map as its size and its hash code, which Java defines by the contents. */
    public static String summary(int size, Object collection) {
        return size + "\t" + collection.hashCode();
    }

    public void write(String row) {
        try {
            writer.write(row);
            writer.write('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        writer.close();
    }
}
