package dev.tallybird.files;

import dev.tallybird.TallybirdException;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.target.BatchTarget;
import dev.tallybird.target.PartWriter;
import dev.tallybird.target.Progress;
import dev.tallybird.target.Publication;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The batch side of a file sink: a numbered directory for each publication. */
record RunDirectories(String directory, Packing packing) implements BatchTarget {
    private static final String RUN = "run-";
    private static final String PROGRESS = "_progress";
    private static final String STAGING = ".staging-";
    private static final String TRASH = ".replaced-";

    @Override
    public Optional<Published> newest() throws IOException {
        return newestRun().map(Run::published);
    }

    @Override
    public PartWriter openPart(String run, String name) throws IOException {
        Path path = Files.createDirectories(parts(run)).resolve(name);
        var channel = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        var out = new RecordWriter(packing, Channels.newOutputStream(channel));
        return new PartWriter() {
            private boolean finished;

            @Override
            public void append(CellCursor cell) throws IOException {
                out.append(cell);
            }

            @Override
            public void finish() throws IOException {
                out.flush();
                channel.force(false);
                finished = true;
            }

            @Override
            public void close() throws IOException {
                channel.close();
                if (!finished) {
                    Files.deleteIfExists(path);
                }
            }
        };
    }

    @Override
    public void publish(Publication publication) throws IOException {
        packing.claim(Path.of(directory));
        long number = publication.number();
        // Whoever has staged something by now started from an earlier publication, and cannot follow this one.
        List<Path> overtaken = Location.children(Path.of(directory)).stream()
                .filter(child -> child.getFileName().toString().startsWith(STAGING))
                .toList();
        Optional<Run> previous = newestRun();
        // The rename alone would miss a rival whose directory a still later run has replaced.
        if (previous.isPresent() && previous.get().published().number() >= number) {
            throw lostRace(number, null);
        }
        Path ready = staging(publication.run()).resolve("ready");
        try {
            assemble(
                    ready,
                    publication,
                    publication.replacesAll()
                            ? number
                            : previous.map(Run::oldestKept).orElse(1L));
            Files.move(ready, pathOf(number), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            if (Files.exists(pathOf(number))) {
                throw lostRace(number, e);
            }
            throw e;
        }
        StateFiles.syncDirectory(Path.of(directory));
        removeReplaced();
        for (Path staging : overtaken) {
            try {
                delete(staging);
            } catch (DirectoryNotEmptyException e) {
                // Its run is still writing, and cleans up when it has lost.
            }
        }
    }

    private void assemble(Path ready, Publication publication, long oldestKept) throws IOException {
        Files.createDirectories(ready);
        var moved = new ArrayList<Path>();
        for (int i = 0; i < publication.parts().size(); i++) {
            moved.add(Files.move(
                    parts(publication.run()).resolve(publication.parts().get(i)),
                    ready.resolve("part-" + padded(i, 5) + packing.extension())));
        }
        packing.describeRun(ready, moved);
        var state = new ByteWriter();
        state.writeLong(oldestKept);
        state.writeBytes(publication.progress().toBytes());
        StateFiles.write(ready.resolve(PROGRESS), state);
        StateFiles.syncDirectory(ready);
    }

    @Override
    public void cleanUp(String run) throws IOException {
        delete(staging(run));
        removeReplaced();
    }

    Path pathOf(long number) {
        return Path.of(directory, runName(number));
    }

    Optional<Run> newestRun() throws IOException {
        packing.check(Path.of(directory));
        long number = 0;
        for (Path child : Location.children(Path.of(directory))) {
            number = Math.max(number, numberOf(child));
        }
        if (number == 0) {
            return Optional.empty();
        }
        Path path = pathOf(number);
        if (Files.exists(path) && !Files.exists(path.resolve(PROGRESS))) {
            throw new TallybirdException(path + " has no " + PROGRESS + " file, so it is not this sink's output");
        }
        ByteReader in = StateFiles.read(path.resolve(PROGRESS));
        long oldestKept = in.readLong();
        return Optional.of(
                new Run(new Published(number, Progress.fromBytes(in.readBytes(in.remaining()))), oldestKept));
    }

    /** Hides each replaced run before it deletes it, so that no reader sees half of one. */
    private void removeReplaced() throws IOException {
        long oldestKept = newestRun().map(Run::oldestKept).orElse(1L);
        for (Path child : Location.children(Path.of(directory))) {
            long number = numberOf(child);
            if (number > 0 && number < oldestKept) {
                Path hidden = child.resolveSibling(TRASH + number);
                delete(hidden);
                try {
                    Files.move(child, hidden, StandardCopyOption.ATOMIC_MOVE);
                } catch (NoSuchFileException e) {
                    continue; // Another run is removing it.
                }
                delete(hidden);
            } else if (child.getFileName().toString().startsWith(TRASH)) {
                delete(child);
            }
        }
    }

    private Path staging(String run) {
        return Path.of(directory, STAGING + run);
    }

    private Path parts(String run) {
        return staging(run).resolve("parts");
    }

    private TallybirdException lostRace(long number, @Nullable IOException cause) {
        return new TallybirdException(
                "another run has published " + runName(number) + " in " + directory + ", so this one published nothing",
                cause);
    }

    /** The number of a run's directory, or 0 for anything else. */
    private static long numberOf(Path path) {
        String name = path.getFileName().toString();
        if (!name.startsWith(RUN)) {
            return 0;
        }
        try {
            long number = Long.parseUnsignedLong(name.substring(RUN.length()));
            return name.equals(runName(number)) ? number : 0;
        } catch (NumberFormatException e) {
            return 0;
        }
    }

    private static String runName(long number) {
        return RUN + padded(number, 6);
    }

    private static String padded(long number, int width) {
        String digits = Long.toString(number);
        return "0".repeat(Math.max(0, width - digits.length())) + digits;
    }

    private static void delete(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            for (Path child : Location.children(path)) {
                delete(child);
            }
        }
        Files.deleteIfExists(path);
    }

    /** A publication, and the number of the oldest one that has not been replaced. */
    record Run(Published published, long oldestKept) {}
}
