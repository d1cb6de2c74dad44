package dev.tallybird.files;

import dev.tallybird.RecordException;
import dev.tallybird.source.Chunk;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Position;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Follows the files at a location. It keeps none of them open. */
final class FileLogReader implements LogReader {
    private static final int MAX_CHUNK_BYTES = 1 << 30;

    private final Location location;
    private final Format<?> format;
    private final Map<String, Partition> partitions = new LinkedHashMap<>();
    private final Set<String> inspected = new HashSet<>();
    private final Map<String, Poll> fruitless = new HashMap<>();
    private boolean started;

    FileLogReader(Location location, Format<?> format) {
        this.location = location;
        this.format = format;
    }

    /** Lists deleted partitions too, so that a reader who still needs a part of one is told of the loss. */
    @Override
    public List<String> partitions(Map<String, Position> known) throws IOException {
        new TreeMap<>(known).forEach((name, position) -> partition(name).reach(position));
        search();
        for (Partition partition : partitions.values()) {
            if (partition.file != null && !partition.gone && !inspected.contains(partition.name)) {
                try (var file = new OpenFile(partition.file.path())) {
                    format.inspect(file, file.size(), false);
                }
                inspected.add(partition.name);
            }
        }
        return List.copyOf(partitions.keySet());
    }

    @Override
    public Optional<Chunk> read(String name, Position from, Limit limit) throws IOException {
        Partition partition = partition(name);
        partition.reach(from);
        if (partition.file == null && !partition.gone) {
            search();
        }
        try {
            return readLastFile(partition, from, limit);
        } catch (NoSuchFileException moved) {
            search();
            return readLastFile(partition, from, limit);
        }
    }

    @Override
    public long knownEnd(String name) {
        Partition partition = partition(name);
        return partition.file == null || partition.gone ? 0 : partition.file.size();
    }

    private Partition partition(String name) {
        return partitions.computeIfAbsent(name, Partition::new);
    }

    private void search() throws IOException {
        List<ListedFile> listed = location.list();
        if (!started
                && listed.isEmpty()
                && !location.isDirectory()
                && partitions.values().stream()
                        .noneMatch(known -> known.firstPath().startsWith(location.root()))) {
            throw location.nothingThere();
        }
        started = true;
        new PartitionSearch(partitions, listed).run();
    }

    /** Throws {@link NoSuchFileException} if the partition is no longer where it was. */
    private Optional<Chunk> readLastFile(Partition partition, Position from, Limit limit) throws IOException {
        ListedFile last = partition.file;
        if (partition.gone || last == null) {
            if (from.offset() < partition.furthest.offset()) {
                throw partition.deleted(from.offset(), partition.furthest.offset());
            }
            return Optional.empty();
        }
        ListedFile now = ListedFile.at(last.path())
                .filter(file -> file.identity().equals(last.identity()))
                .orElseThrow(() -> moved(last));
        var poll = new Poll(now, from, limit.offset(), limit.draining());
        if (poll.equals(fruitless.get(partition.name))) {
            return Optional.empty();
        }
        try (var file = new OpenFile(now.path())) {
            if (!Marks.holds(file, partition.furthest)) {
                throw moved(last);
            }
            if (from.offset() < partition.furthest.offset() && !Marks.holds(file, from)) {
                throw partition.replaced(now.size(), from.offset());
            }
            Optional<Layout> layout = inspect(file, now.size(), from, limit);
            boolean mayWait = !limit.draining() && limit.offset() == Long.MAX_VALUE;
            if (mayWait
                    && layout.isPresent()
                    && SuspectedCopies.mustWait(partition, now, file, layout.get(), partitions.values())) {
                return Optional.empty();
            }
            Optional<Chunk> chunk = layout.isEmpty()
                    ? Optional.empty()
                    : cut(partition.name, file, layout.get(), now.size(), from, limit);
            // A rotation during the cut could have mixed two files' bytes, or passed a new file off as an unread one.
            if (!Marks.holds(file, partition.furthest)
                    || !ListedFile.at(now.path()).map(ListedFile::identity).equals(Optional.of(now.identity()))) {
                throw moved(last);
            }
            if (chunk.isPresent()) {
                partition.reach(chunk.get().to());
            } else {
                fruitless.put(partition.name, poll);
            }
            partition.seenIn(now);
            return chunk;
        }
    }

    /** Returns nothing if there is nothing to read yet. */
    private Optional<Layout> inspect(OpenFile file, long size, Position from, Limit limit) throws IOException {
        long end = Math.min(size, limit.offset());
        return end <= from.offset() ? Optional.empty() : format.inspect(file, end, isBoundary(end, limit));
    }

    private static boolean isBoundary(long end, Limit limit) {
        return limit.draining() || end == limit.offset();
    }

    private static Optional<Chunk> cut(String name, OpenFile file, Layout layout, long size, Position from, Limit limit)
            throws IOException {
        long end = Math.min(size, limit.offset());
        boolean endIsBoundary = isBoundary(end, limit);
        long start = layout.resume(file, from.offset(), end);
        int bytes = Math.min(limit.bytes(), MAX_CHUNK_BYTES);
        long to = layout.cut(file, start, bytes, end, endIsBoundary);
        if (to == (from.offset() == 0 ? start : from.offset())) {
            return Optional.empty();
        }
        boolean atHead = to == size || (end == size && !hasRecord(layout, file, to, end, endIsBoundary));
        return Optional.of(new Chunk(name, from, Marks.at(file, to), atHead, FileLog.payload(file, layout, start, to)));
    }

    private static boolean hasRecord(Layout layout, OpenFile file, long start, long end, boolean endIsBoundary)
            throws IOException {
        try {
            return layout.cut(file, start, 1, end, endIsBoundary) > start;
        } catch (RecordException tooLong) {
            return true; // The next read reports it.
        }
    }

    private static NoSuchFileException moved(ListedFile file) {
        return new NoSuchFileException(file.path().toString(), null, "it was moved or replaced while it was read");
    }

    /** All that decides whether a read finds something. */
    private record Poll(ListedFile file, Position from, long limit, boolean draining) {}
}
