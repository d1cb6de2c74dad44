package dev.tallybird.files;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.source.Position;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.SourcePartition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The last commit to a {@link LiveFile}: the checkpoint after it, and its bytes with their offset in the data file. */
@SuppressWarnings("ArrayRecordComponent") // States are never compared, and are too large to copy.
record LiveState(Ledger.Checkpoint checkpoint, long offset, byte[] bytes) {
    static final LiveState EMPTY = new LiveState(new Ledger.Checkpoint(0, Map.of()), 0, new byte[0]);
    private static final String NAME = ".live-state";

    static LiveState read(Path directory) throws IOException {
        if (!Files.exists(directory.resolve(NAME))) {
            return EMPTY;
        }
        ByteReader in = StateFiles.read(directory.resolve(NAME));
        long token = in.readFixedLong();
        var applied = new HashMap<SourcePartition, Position>();
        for (int left = in.readCount(); left > 0; left--) {
            applied.put(
                    new SourcePartition(in.readString(), in.readString()),
                    new Position(in.readLong(), in.readString()));
        }
        return new LiveState(
                new Ledger.Checkpoint(token, Map.copyOf(applied)), in.readLong(), in.readBytes(in.remaining()));
    }

    /** The stored token alone, unchecked: a cheap way to see that there was a commit. */
    static long token(Path directory) throws IOException {
        Path path = directory.resolve(NAME);
        return Files.exists(path) ? StateFiles.peek(path, Long.BYTES).readFixedLong() : 0;
    }

    /** The length of all that is committed. */
    long end() {
        return offset + bytes.length;
    }

    /** Replaces the stored state, which is the commit. */
    void write(Path directory) throws IOException {
        var out = new ByteWriter();
        out.writeFixedLong(checkpoint.token());
        out.writeLong(checkpoint.applied().size());
        checkpoint.applied().forEach((partition, position) -> {
            out.writeString(partition.source());
            out.writeString(partition.partition());
            out.writeLong(position.offset());
            out.writeString(position.mark());
        });
        out.writeLong(offset);
        out.writeBytes(bytes);
        Path next = directory.resolve(NAME + ".next");
        StateFiles.write(next, out);
        StateFiles.rename(next, directory, NAME);
    }
}
