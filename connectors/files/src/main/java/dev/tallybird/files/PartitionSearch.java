package dev.tallybird.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Works out, once, which file holds each partition. Names prove nothing, as rotation hands them on, so a file is taken
 * for a partition only if it holds the partition's furthest position.
 */
final class PartitionSearch {
    private final Map<String, Partition> partitions;
    private final List<ListedFile> listed;
    private final Map<Object, ListedFile> byIdentity = new HashMap<>();
    private final Map<Path, ListedFile> byPath = new HashMap<>();
    private final Map<Path, List<ListedFile>> directories = new HashMap<>();
    private final Map<Path, byte[]> heads = new HashMap<>();
    private final Set<Object> taken = new HashSet<>();
    private final Set<Partition> found = new HashSet<>();

    PartitionSearch(Map<String, Partition> partitions, List<ListedFile> listed) {
        this.partitions = partitions;
        this.listed = listed;
        for (ListedFile file : listed) {
            byIdentity.put(file.identity(), file);
            byPath.put(file.path(), file);
        }
    }

    /** Points each partition at its file, and adds a partition for each file that is left. */
    void run() throws IOException {
        // Longest first: a partition that holds only a header would fit the file of any other.
        var sought = new TreeMap<Long, List<Partition>>(Comparator.reverseOrder());
        for (Partition partition : partitions.values()) {
            if (!hasFirmClaim(partition) || !takeSameFile(partition)) {
                sought.computeIfAbsent(partition.furthest.offset(), offset -> new ArrayList<>())
                        .add(partition);
            }
        }
        for (List<Partition> equallyLong : sought.values()) {
            seek(equallyLong);
        }
        for (Partition partition : partitions.values()) {
            if (!found.contains(partition) && !partition.gone) {
                requireNothingLost(partition);
            }
        }
        for (Partition partition : partitions.values()) {
            partition.gone = !found.contains(partition);
        }
        for (ListedFile file : listed) {
            if (!taken.contains(file.identity())) {
                add(file);
            }
        }
    }

    private void seek(List<Partition> equallyLong) throws IOException {
        for (Partition partition : equallyLong) {
            if (!hasFirmClaim(partition)) {
                takeSameFile(partition);
            }
        }
        for (Partition partition : equallyLong) {
            if (partition.isBegun() || !isSuperseded(partition)) {
                take(partition, atLastPath(partition));
            }
        }
        for (Partition partition : equallyLong) {
            if (partition.isBegun() && !takeAny(partition, listed) && !partition.gone) {
                // Rotation may have renamed the file to something that the location does not cover.
                takeAny(partition, neighbours(partition));
            }
        }
    }

    /** Without one, a partition yields its file to a longer partition that the file also holds. */
    private static boolean hasFirmClaim(Partition partition) {
        return partition.isBegun() && partition.heldSince == null;
    }

    private boolean takeSameFile(Partition partition) throws IOException {
        return partition.file != null && !partition.gone && take(partition, byIdentity.get(partition.file.identity()));
    }

    private boolean takeAny(Partition partition, List<ListedFile> files) throws IOException {
        for (int i = 0; i < files.size() && !found.contains(partition); i++) {
            ListedFile file = files.get(i);
            // A file that kept its name but is not listed belongs to a location that the job no longer reads.
            if (byPath.containsKey(file.path()) || !file.path().equals(partition.firstPath())) {
                take(partition, file);
            }
        }
        return found.contains(partition);
    }

    private boolean take(Partition partition, @Nullable ListedFile file) throws IOException {
        if (file == null || found.contains(partition) || taken.contains(file.identity()) || !holds(file, partition)) {
            return false;
        }
        partition.seenIn(file);
        taken.add(file.identity());
        return found.add(partition);
    }

    private boolean holds(ListedFile file, Partition partition) throws IOException {
        if (!partition.isBegun() || partition.isUnchangedIn(file)) {
            return true;
        }
        byte[] head = heads.get(file.path());
        if (file.size() < partition.furthest.offset() || (head != null && !Marks.mayHold(head, partition.furthest))) {
            return false;
        }
        // A failure here, as when the file has just been renamed, is retried with a new listing.
        try (var open = new OpenFile(file.path())) {
            heads.put(file.path(), Marks.head(open));
            return Marks.holds(open, partition.furthest);
        }
    }

    private @Nullable ListedFile atLastPath(Partition partition) throws IOException {
        ListedFile file = byPath.get(Path.of(partition.name));
        if (partition.file == null) {
            return file != null ? file : byPath.get(partition.firstPath());
        }
        Path path = partition.file.path();
        return byPath.containsKey(path) || partition.gone
                ? byPath.get(path)
                : ListedFile.at(path).orElse(null);
    }

    private List<ListedFile> neighbours(Partition partition) throws IOException {
        Path directory = Objects.requireNonNullElse(partition.lastPath().getParent(), Path.of(""));
        List<ListedFile> files = directories.get(directory);
        if (files == null) {
            files = new ArrayList<>();
            for (Path path : Location.children(directory)) {
                if (Files.isReadable(path)) {
                    ListedFile.at(path).ifPresent(files::add);
                }
            }
            directories.put(directory, files);
        }
        return files;
    }

    private void requireNothingLost(Partition partition) throws IOException {
        if (!partition.isBegun()) {
            return;
        }
        long offset = partition.furthest.offset();
        ListedFile usurper = atLastPath(partition);
        if (usurper != null
                && byPath.containsKey(usurper.path())
                && !taken.contains(usurper.identity())
                && !isSuperseded(partition)) {
            throw partition.replaced(usurper.size(), offset);
        }
        if (partition.file != null && partition.file.size() > offset) {
            throw partition.deleted(offset, partition.file.size());
        }
    }

    /** Whether a later file has been seen at the path where this partition began. */
    private boolean isSuperseded(Partition partition) {
        Path path = partition.firstPath();
        int generation = 1;
        while (partitions.containsKey(Partition.name(path, generation + 1))) {
            generation++;
        }
        return generation > 1 && !partition.name.equals(Partition.name(path, generation));
    }

    private void add(ListedFile file) {
        int generation = 1;
        while (partitions.containsKey(Partition.name(file.path(), generation))) {
            generation++;
        }
        var partition = new Partition(Partition.name(file.path(), generation));
        partition.seenIn(file);
        partitions.put(partition.name, partition);
    }
}
