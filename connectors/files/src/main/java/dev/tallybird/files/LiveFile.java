package dev.tallybird.files;

import dev.tallybird.TallybirdException;
import dev.tallybird.source.Position;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.SourcePartition;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Appends to a sink's live file exactly once. A commit happens when the state file is replaced. That file holds the new
 * records and their offset, so writing them can be done again after a crash. All ledgers in a process share one instance.
 */
final class LiveFile {
    private static final Map<Path, LiveFile> OPEN = new HashMap<>();

    private final Path directory;
    private final Path data;
    private final FileChannel lock;
    /** Guarded by {@link #OPEN}. */
    private int users;

    /** Null when only the disk knows, as after a failed commit. */
    private Ledger.@Nullable Checkpoint checkpoint;

    private long length;

    private LiveFile(Path directory, Packing packing) throws IOException {
        this.data = dataPath(directory, packing);
        this.directory = directory;
        this.lock =
                FileChannel.open(directory.resolve(".live-lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            if (lock.tryLock() == null) {
                throw new TallybirdException("another process is writing to " + data);
            }
            checkpoint = recover();
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    static Path dataPath(Path directory, Packing packing) {
        return directory.resolve("live" + packing.extension());
    }

    static LiveFile acquire(Path directory, Packing packing) throws IOException {
        Path real = Files.createDirectories(directory).toRealPath();
        synchronized (OPEN) {
            LiveFile file = OPEN.get(real);
            if (file == null) {
                file = new LiveFile(real, packing);
                OPEN.put(real, file);
            }
            file.users++;
            return file;
        }
    }

    void release() throws IOException {
        synchronized (OPEN) {
            if (--users == 0) {
                OPEN.remove(directory);
                lock.close();
            }
        }
    }

    synchronized Ledger.Checkpoint checkpoint() throws IOException {
        if (checkpoint == null) {
            checkpoint = recover();
        }
        return checkpoint;
    }

    synchronized OptionalLong commit(long token, Map<SourcePartition, Position> advanced, byte[] records)
            throws IOException {
        Ledger.Checkpoint before = checkpoint();
        if (before.token() != token) {
            return OptionalLong.empty();
        }
        requireLength(length, length);
        Ledger.Checkpoint after = before.after(advanced);
        checkpoint = null;
        new LiveState(after, length, records).write(directory);
        append(records);
        checkpoint = after;
        return OptionalLong.of(after.token());
    }

    private Ledger.Checkpoint recover() throws IOException {
        LiveState state = LiveState.read(directory);
        length = state.offset();
        requireLength(length, state.end());
        append(state.bytes());
        return state.checkpoint();
    }

    /** The records must be durable before the next state file drops them. */
    private void append(byte[] records) throws IOException {
        try (var channel = FileChannel.open(data, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            if (records.length > 0) {
                Channels.newOutputStream(channel.position(length)).write(records);
                channel.force(false);
            }
        }
        length += records.length;
    }

    private void requireLength(long least, long most) throws IOException {
        long size = ListedFile.at(data).map(ListedFile::size).orElse(0L);
        if (size < least || size > most) {
            throw new TallybirdException(data + " has " + size + " bytes, but this sink has written " + most
                    + ". Something else has changed it: restore it, or write to a new directory");
        }
    }
}
