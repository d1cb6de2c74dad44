package dev.tallybird.bench.workloads;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A run of whole lines in a file, as byte offsets. */
public record Span(long start, long end) implements Serializable {
    /** Cuts a file into one span per core. */
    public static List<Span> perCore(Path file) throws IOException {
        List<Span> spans = new ArrayList<>();
        try (var input = new RandomAccessFile(file.toFile(), "r")) {
            long start = 0;
            for (int part = 1; part <= Trial.CORES; part++) {
                input.seek(input.length() * part / Trial.CORES);
                input.readLine();
                spans.add(new Span(start, input.getFilePointer()));
                start = input.getFilePointer();
            }
        }
        return spans;
    }

    public long length() {
        return end - start;
    }
}
