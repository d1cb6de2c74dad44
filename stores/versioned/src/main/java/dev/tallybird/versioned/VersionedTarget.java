package dev.tallybird.versioned;

import dev.tallybird.TallybirdException;
import dev.tallybird.target.BatchTarget;
import dev.tallybird.target.PartWriter;
import dev.tallybird.target.Publication;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Publishes versions, and retires old ones. A run writes only in a folder of its own until it publishes. */
record VersionedTarget(History history) implements BatchTarget {
    private static final String RUNS = "runs";
    private static final String PART = ".part";
    private static final String DRAFT = "draft";

    @Override
    public Optional<Published> newest() throws IOException {
        return history.newest().map(manifest -> new Published(manifest.number(), manifest.progress()));
    }

    @Override
    public PartWriter openPart(String run, String name) throws IOException {
        return new PartFileWriter(history.directory(), partName(run, name));
    }

    @Override
    public void publish(Publication publication) throws IOException {
        Directory directory = history.directory();
        Manifest previous = history.newest().orElse(null);
        if (publication.number() != (previous == null ? 1 : previous.number() + 1)) {
            throw lostRace(publication);
        }
        // Whoever has a folder by now started from an earlier version, and cannot publish once this run has.
        List<String> overtaken = directory.list(RUNS);
        try {
            if (!link(publication, previous)) {
                throw lostRace(publication);
            }
        } catch (NoSuchFileException e) {
            if (directory.exists(History.nameOf(publication.number()))) {
                throw lostRace(publication); // The winner has deleted this run's files, or layers to merge.
            }
            throw e;
        }
        directory.sync(History.FOLDER);
        retireOldVersions(publication.run());
        deleteUnpublished(overtaken);
    }

    @Override
    public void cleanUp(String run) throws IOException {
        deleteUnpublished(List.of(run));
    }

    /** Compacts the layers, writes the manifest, and says whether it took its number. */
    private boolean link(Publication publication, @Nullable Manifest previous) throws IOException {
        Directory directory = history.directory();
        UnaryOperator<String> fileOf = name -> partName(publication.run(), name);
        var layers = new ArrayList<List<Manifest.Part>>();
        if (previous != null && !publication.replacesAll()) {
            layers.addAll(previous.layers());
        }
        if (!publication.parts().isEmpty()) {
            layers.add(Manifest.layerOf(
                    directory, publication.parts().stream().map(fileOf).toList()));
        }
        Manifest manifest = new Compaction(directory, history.schema(), fileOf)
                .apply(new Manifest(
                        publication.number(),
                        history.schema().signature(),
                        Instant.now(),
                        layers,
                        publication.progress()));
        String draft = writeDraft(publication.run(), manifest.toBytes());
        directory.sync(folderOf(publication.run()));
        boolean won = directory.linkIfAbsent(draft, History.nameOf(publication.number()));
        directory.delete(draft);
        return won;
    }

    /** Leaves alone whatever a run would not have written. */
    private void deleteUnpublished(List<String> runs) throws IOException {
        Directory directory = history.directory();
        var published = new HashSet<String>();
        for (Manifest manifest : history.live()) {
            published.addAll(manifest.files());
        }
        for (String run : runs) {
            if (directory.isFolder(folderOf(run))) {
                for (String name : directory.list(folderOf(run))) {
                    String file = folderOf(run) + "/" + name;
                    if ((name.endsWith(PART) || name.equals(DRAFT)) && !published.contains(file)) {
                        directory.delete(file);
                    }
                }
                directory.delete(folderOf(run));
            }
        }
    }

    /** Goes from the oldest, and empties a manifest last, so that the next run finishes what a crash interrupts. */
    private void retireOldVersions(String run) throws IOException {
        Directory directory = history.directory();
        List<Manifest> live = history.live();
        for (int age = live.size() - 1; age >= History.RETAINED; age--) {
            // A file that one version drops is in no later one.
            Set<String> dropped = live.get(age).files();
            dropped.removeAll(live.get(age - 1).files());
            for (String file : dropped) {
                directory.delete(file);
                directory.delete(file.substring(0, file.lastIndexOf('/')));
            }
            try {
                directory.replace(
                        writeDraft(run, new byte[0]),
                        History.nameOf(live.get(age).number()));
            } catch (NoSuchFileException e) {
                return; // A later run has deleted the draft, after retiring this version itself.
            }
        }
    }

    private String writeDraft(String run, byte[] bytes) throws IOException {
        String draft = folderOf(run) + "/" + DRAFT;
        try (Directory.Output output = history.directory().create(draft)) {
            if (bytes.length > 0) {
                output.write(bytes, bytes.length);
                output.sync();
            }
        }
        return draft;
    }

    private TallybirdException lostRace(Publication publication) {
        return new TallybirdException("cannot publish version " + publication.number() + " of the store at "
                + history.directory().root() + ": another run changed the store first. Run the job again");
    }

    private static String folderOf(String run) {
        return RUNS + "/" + run;
    }

    private static String partName(String run, String name) {
        return folderOf(run) + "/" + name + PART;
    }
}
