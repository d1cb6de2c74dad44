package dev.tallybird.files;

import dev.tallybird.TallybirdException;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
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
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Appends to {@code live.txt} exactly once. A commit happens when the state file is replaced. That file holds the new
 * lines and their offset, so writing them can be done again after a crash. All ledgers in a process share one instance.
 */
final class LiveFile {
    private static final String LINES = "live.txt";
    private static final String STATE = ".live-state";
    private static final Map<Path, LiveFile> OPEN = new HashMap<>();

    private final Path directory;
    private final FileChannel lock;
    /** Guarded by {@link #OPEN}. */
    private int users;

    /** Null when only the disk knows, as after a failed commit. */
    private Ledger.@Nullable Checkpoint checkpoint;

    private long length;

    private LiveFile(Path directory) throws IOException {
        this.directory = directory;
        this.lock =
                FileChannel.open(directory.resolve(".live-lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            if (lock.tryLock() == null) {
                throw new TallybirdException("another process is writing to " + directory.resolve(LINES));
            }
            checkpoint = recover();
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    static LiveFile acquire(Path directory) throws IOException {
        Path real = Files.createDirectories(directory).toRealPath();
        synchronized (OPEN) {
            LiveFile file = OPEN.get(real);
            if (file == null) {
                file = new LiveFile(real);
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

    synchronized OptionalLong commit(long token, Map<SourcePartition, Position> advanced, byte[] lines)
            throws IOException {
        Ledger.Checkpoint before = checkpoint();
        if (before.token() != token) {
            return OptionalLong.empty();
        }
        requireLength(length, length);
        var applied = new HashMap<>(before.applied());
        applied.putAll(advanced);
        var after = new Ledger.Checkpoint(ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE), Map.copyOf(applied));
        checkpoint = null;
        Path next = directory.resolve(STATE + ".next");
        StateFiles.write(next, encode(after, lines));
        StateFiles.rename(next, directory, STATE);
        append(lines);
        checkpoint = after;
        return OptionalLong.of(after.token());
    }

    private ByteWriter encode(Ledger.Checkpoint state, byte[] lines) {
        var out = new ByteWriter();
        out.writeFixedLong(state.token());
        out.writeLong(state.applied().size());
        state.applied().forEach((partition, position) -> {
            out.writeString(partition.source());
            out.writeString(partition.partition());
            out.writeLong(position.offset());
            out.writeString(position.mark());
        });
        out.writeLong(length);
        out.writeBytes(lines);
        return out;
    }

    private Ledger.Checkpoint recover() throws IOException {
        if (!Files.exists(directory.resolve(STATE))) {
            length = 0;
            requireLength(0, 0);
            append(new byte[0]);
            return new Ledger.Checkpoint(0, Map.of());
        }
        ByteReader in = StateFiles.read(directory.resolve(STATE));
        long token = in.readFixedLong();
        var applied = new HashMap<SourcePartition, Position>();
        for (int left = in.readCount(); left > 0; left--) {
            applied.put(
                    new SourcePartition(in.readString(), in.readString()),
                    new Position(in.readLong(), in.readString()));
        }
        length = in.readLong();
        byte[] lines = in.readBytes(in.remaining());
        requireLength(length, length + lines.length);
        append(lines);
        return new Ledger.Checkpoint(token, Map.copyOf(applied));
    }

    /** The lines must be durable before the next state file drops them. */
    private void append(byte[] lines) throws IOException {
        try (var channel =
                FileChannel.open(directory.resolve(LINES), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            if (lines.length > 0) {
                Channels.newOutputStream(channel.position(length)).write(lines);
                channel.force(false);
            }
        }
        length += lines.length;
    }

    private void requireLength(long least, long most) throws IOException {
        Path path = directory.resolve(LINES);
        long size = ListedFile.at(path).map(ListedFile::size).orElse(0L);
        if (size < least || size > most) {
            throw new TallybirdException(path + " has " + size + " bytes, but this sink has written " + most
                    + ". Something else has changed it: restore it, or write to a new directory");
        }
    }
}
