package dev.tallybird.target;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.source.Position;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ThreadLocalRandom;

/**
 * An open {@link OnlineTarget}. Owned by one thread.
 *
 * <p>Each shard has a token, which is 0 at first and which every commit replaces with a random one. A writer that has
 * been superseded holds an old token, so it can change nothing.
 */
public interface Ledger extends Closeable {
    /** The shard's token alone, which is cheap to read. */
    long token(int shard) throws IOException;

    /** The shard's token and positions, read together. */
    Checkpoint checkpoint(int shard) throws IOException;

    /**
     * Adds cells and moves positions in one atomic step, if the shard's token is still {@code token}.
     *
     * @param advanced the positions that changed
     * @param cells for a store, deltas in order, one for each key and batch, to add on the right of what it holds; for a
     *     sink, its records as the values, in the order to write them
     * @return the new token, or nothing if the token was stale and nothing changed
     * @throws IOException if the commit may or may not have happened
     */
    OptionalLong commit(int shard, long token, Map<SourcePartition, Position> advanced, CellCursor cells)
            throws IOException;

    /**
     * A commit that also appends {@code entry}, unless it is empty, to the shard's {@link Outbox}, in the same atomic step. Every
     * store offers this. A sink has no outbox.
     */
    default OptionalLong commit(
            int shard, long token, Map<SourcePartition, Position> advanced, CellCursor cells, byte[] entry)
            throws IOException {
        if (entry.length > 0) {
            throw new UnsupportedOperationException("this target has no outbox");
        }
        return commit(shard, token, advanced, cells);
    }

    /** Returns once no crash can take back any commit so far. A target whose commits wait for that has nothing to do. */
    default void sync() throws IOException {}

    /** For each partition, the position before which a shard holds everything and after which it holds nothing. */
    record Checkpoint(long token, Map<SourcePartition, Position> applied) {
        /** Before any commit. */
        public static final Checkpoint NONE = new Checkpoint(0, Map.of());

        /** Reads what {@link #write} wrote. */
        public static Checkpoint read(ByteReader in) {
            long token = in.readFixedLong();
            var applied = new HashMap<SourcePartition, Position>();
            for (int left = in.readCount(); left > 0; left--) {
                applied.put(
                        new SourcePartition(in.readString(), in.readString()),
                        new Position(in.readLong(), in.readString()));
            }
            return new Checkpoint(token, Map.copyOf(applied));
        }

        /** The stored form, with the token first. A target that uses it covers it with its own format version. */
        public void write(ByteWriter out) {
            out.writeFixedLong(token);
            out.writeLong(applied.size());
            applied.forEach((partition, position) -> {
                out.writeString(partition.source());
                out.writeString(partition.partition());
                out.writeLong(position.offset());
                out.writeString(position.mark());
            });
        }

        /** The checkpoint after a commit, with a new token. */
        public Checkpoint after(Map<SourcePartition, Position> advanced) {
            var moved = new HashMap<>(applied);
            moved.putAll(advanced);
            return new Checkpoint(ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE), Map.copyOf(moved));
        }
    }
}
