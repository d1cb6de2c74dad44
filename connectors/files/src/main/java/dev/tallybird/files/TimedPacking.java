package dev.tallybird.files;

import dev.tallybird.TallybirdException;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Records in {@linkplain Frame frames}, in a directory whose descriptor says how they were encoded. */
record TimedPacking(String codecId, String batcherId) implements Packing {
    static final String DESCRIPTOR = "_timed";
    private static final int VERSION = 1;

    @Override
    public String extension() {
        return ".timed";
    }

    @Override
    public void check(Path directory) throws IOException {
        Path descriptor = directory.resolve(DESCRIPTOR);
        if (!Files.exists(descriptor)) {
            boolean used = Location.children(directory).stream()
                    .anyMatch(child -> !child.getFileName().toString().startsWith("."));
            if (!used) {
                return;
            }
            // A writer may have claimed it since the first look.
            if (!Files.exists(descriptor)) {
                throw new TallybirdException(
                        directory + " has no " + DESCRIPTOR + " file, so what it holds is not timed files");
            }
        }
        ByteReader in = StateFiles.read(descriptor);
        long version = in.readLong();
        if (version != VERSION) {
            throw new TallybirdException(directory + " holds timed files of format version " + version
                    + ", but this Tallybird reads version " + VERSION);
        }
        requireSame(directory, "codec", in.readString(), codecId);
        requireSame(directory, "batcher", in.readString(), batcherId);
    }

    @Override
    public void claim(Path directory) throws IOException {
        check(directory);
        if (Files.exists(directory.resolve(DESCRIPTOR))) {
            return;
        }
        var body = new ByteWriter();
        body.writeLong(VERSION);
        body.writeString(codecId);
        body.writeString(batcherId);
        Path draft = Files.createDirectories(directory)
                .resolve(
                        ".claim-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
        try {
            StateFiles.write(draft, body);
            // Unlike a rename, a link cannot replace a rival's descriptor.
            Files.createLink(directory.resolve(DESCRIPTOR), draft);
        } catch (FileAlreadyExistsException e) {
            check(directory);
        } finally {
            Files.deleteIfExists(draft);
        }
        StateFiles.syncDirectory(directory);
    }

    @Override
    public void add(CellCursor cell, ByteWriter waiting) {
        waiting.writeLong(cell.valueLength());
        waiting.writeBytes(cell.valueArray(), cell.valueOffset(), cell.valueLength());
    }

    @Override
    public void write(ByteWriter waiting, OutputStream out) throws IOException {
        out.write(Frame.around(waiting).header());
        out.write(waiting.array(), 0, waiting.size());
    }

    @Override
    public void describeRun(Path run, List<Path> parts) throws IOException {
        TimedRun.write(run, parts);
    }

    private static void requireSame(Path directory, String what, String stored, String given) {
        if (!stored.equals(given)) {
            throw new TallybirdException(
                    directory + " was written with the " + what + " " + stored + ", but this job has " + given);
        }
    }
}
