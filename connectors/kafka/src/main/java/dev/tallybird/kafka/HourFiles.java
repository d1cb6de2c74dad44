package dev.tallybird.kafka;

import static java.util.Objects.requireNonNull;

import dev.tallybird.TallybirdException;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.Position;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.OnlineTarget;
import dev.tallybird.target.SourcePartition;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** The writing side of a {@link KafkaArchive}. It keeps nothing in memory: each commit reads the state under a file lock. */
record HourFiles(String directory, String topic) implements Sink<ConsumerRecord<ByteBuffer, ByteBuffer>>, OnlineTarget {
    /** A file lock keeps out other processes only. */
    private static final ConcurrentMap<Path, Object> MONITORS = new ConcurrentHashMap<>();

    @Override
    public String describe() {
        return directory;
    }

    @Override
    public void encode(ConsumerRecord<ByteBuffer, ByteBuffer> record, long time, ByteWriter out) {
        RecordLayout.write(record, out);
    }

    @Override
    public Optional<OnlineTarget> onlineTarget() {
        return Optional.of(this);
    }

    @Override
    public int shards() {
        return 1;
    }

    @Override
    public boolean isEmbedded() {
        return true;
    }

    @Override
    public Ledger open() throws IOException {
        Path root = Files.createDirectories(Path.of(directory)).toRealPath();
        var ledger = new Appender(root, topic);
        ledger.locked(() -> {
            if (ArchiveState.read(root, topic).isEmpty()) {
                requireUnused(root);
                ArchiveState.empty(topic).write(root);
            }
            return root;
        });
        return ledger;
    }

    /** Without its state, the files of an archive would be overwritten. */
    private static void requireUnused(Path root) throws IOException {
        try (Stream<Path> entries = Files.list(root)) {
            if (entries.anyMatch(entry -> !entry.getFileName().toString().startsWith("_archive"))) {
                throw new TallybirdException(
                        root + " is not empty, and has no file _archive. Restore that, or archive to"
                                + " an empty directory");
            }
        }
    }

    private record Appender(Path root, String topic) implements Ledger {
        @Override
        public long token(int shard) throws IOException {
            return checkpoint(shard).token();
        }

        @Override
        public Checkpoint checkpoint(int shard) throws IOException {
            Objects.checkIndex(shard, 1);
            return state().checkpoint();
        }

        @Override
        public OptionalLong commit(int shard, long token, Map<SourcePartition, Position> advanced, CellCursor cells)
                throws IOException {
            Objects.checkIndex(shard, 1);
            return locked(() -> {
                ArchiveState before = state();
                return before.checkpoint().token() == token
                        ? OptionalLong.of(add(before, advanced, cells))
                        : OptionalLong.empty();
            });
        }

        @Override
        public void close() {}

        <T> T locked(Step<T> step) throws IOException {
            synchronized (MONITORS.computeIfAbsent(root, unused -> new Object())) {
                try (var channel = FileChannel.open(
                                root.resolve("_archive.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                        FileLock unused = channel.lock()) {
                    return step.run();
                }
            }
        }

        private long add(ArchiveState before, Map<SourcePartition, Position> advanced, CellCursor cells)
                throws IOException {
            var hours = new HashMap<Long, Hour>();
            long newest = before.newest();
            while (cells.advance()) {
                hours.computeIfAbsent(cells.tag() / ArchiveState.HOUR_MILLIS, unused -> new Hour())
                        .add(cells);
                newest = Math.max(newest, cells.tag());
            }
            var lengths = new TreeMap<>(before.lengths());
            for (Map.Entry<Long, Hour> hour : hours.entrySet()) {
                long length = lengths.getOrDefault(hour.getKey(), 0L);
                ByteWriter frames = hour.getValue().finish();
                append(root.resolve(ArchiveState.fileOf(hour.getKey())), length, frames);
                lengths.put(hour.getKey(), length + frames.size());
            }
            Checkpoint after = before.checkpoint().after(advanced);
            new ArchiveState(before.id(), topic, System.currentTimeMillis(), newest, after, lengths).write(root);
            return after.token();
        }

        /** Writes over whatever a failed commit left after {@code length}. */
        private void append(Path file, long length, ByteWriter frames) throws IOException {
            Frames.requireLength(file, length);
            Path day = Files.createDirectories(requireNonNull(file.getParent()));
            try (var channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                Channels.newOutputStream(channel.truncate(length).position(length))
                        .write(frames.array(), 0, frames.size());
                channel.force(false);
            }
            if (length == 0) {
                ArchiveState.syncDirectory(day);
                ArchiveState.syncDirectory(root);
            }
        }

        private ArchiveState state() throws IOException {
            return ArchiveState.read(root, topic)
                    .orElseThrow(() -> new TallybirdException("the archive in " + root + " was deleted while in use"));
        }
    }

    /** What one commit adds to one file. */
    private static final class Hour {
        private final ByteWriter frames = new ByteWriter();
        private final ByteWriter records = new ByteWriter();

        void add(CellCursor cell) {
            if (records.size() >= Frames.FULL_BYTES) {
                finish();
            }
            records.writeBytes(cell.valueArray(), cell.valueOffset(), cell.valueLength());
        }

        ByteWriter finish() {
            Frames.write(records, frames);
            records.clear();
            return frames;
        }
    }

    private interface Step<T> {
        T run() throws IOException;
    }
}
