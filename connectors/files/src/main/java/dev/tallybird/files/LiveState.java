package dev.tallybird.files;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.target.Ledger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The last commit to a {@link LiveFile}: the checkpoint after it, and its bytes with their offset in the data file. */
@SuppressWarnings("ArrayRecordComponent") // States are never compared, and are too large to copy.
record LiveState(Ledger.Checkpoint checkpoint, long offset, byte[] bytes) {
    static final LiveState EMPTY = new LiveState(Ledger.Checkpoint.NONE, 0, new byte[0]);
    private static final String NAME = ".live-state";

    static LiveState read(Path directory) throws IOException {
        if (!Files.exists(directory.resolve(NAME))) {
            return EMPTY;
        }
        ByteReader in = StateFiles.read(directory.resolve(NAME));
        return new LiveState(Ledger.Checkpoint.read(in), in.readLong(), in.readBytes(in.remaining()));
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
        checkpoint.write(out);
        out.writeLong(offset);
        out.writeBytes(bytes);
        Path next = directory.resolve(NAME + ".next");
        StateFiles.write(next, out);
        StateFiles.rename(next, directory, NAME);
    }
}
