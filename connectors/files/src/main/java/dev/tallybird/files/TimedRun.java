package dev.tallybird.files;

import dev.tallybird.TallybirdException;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The parts of one publication, listed so that a lost or shortened one is noticed.
 *
 * @param id positive and random, so that it differs from that of an earlier run with the same number
 */
record TimedRun(long id, List<Part> parts) {
    private static final String LIST = "_parts";

    static void write(Path run, List<Path> parts) throws IOException {
        var out = new ByteWriter();
        out.writeFixedLong(ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE));
        out.writeLong(parts.size());
        for (Path part : parts) {
            out.writeString(part.getFileName().toString());
            out.writeLong(Files.size(part));
        }
        StateFiles.write(run.resolve(LIST), out);
    }

    static TimedRun read(Path run) throws IOException {
        ByteReader in;
        try {
            in = StateFiles.read(run.resolve(LIST));
        } catch (NoSuchFileException e) {
            throw gone(run);
        }
        long id = in.readFixedLong();
        var parts = new ArrayList<Part>();
        long start = 0;
        for (int left = in.readCount(); left > 0; left--) {
            var part = new Part(run.resolve(in.readString()), start, in.readLong());
            parts.add(part);
            start += part.size();
        }
        return new TimedRun(id, parts);
    }

    static TallybirdException gone(Path path) {
        return new TallybirdException(path + " is gone. If its writer has just computed everything afresh, run this"
                + " job again; otherwise restore it");
    }

    long size() {
        return parts.stream().mapToLong(Part::size).sum();
    }

    /** A file, and its offset in the run's parts laid end to end. */
    record Part(Path path, long start, long size) {
        OpenFile open() throws IOException {
            long actual = ListedFile.at(path).orElseThrow(() -> gone(path)).size();
            if (actual != size) {
                throw new TallybirdException(
                        path + " is damaged: it has " + actual + " bytes, but " + size + " were written");
            }
            return new OpenFile(path);
        }
    }
}
