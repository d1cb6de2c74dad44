package dev.tallybird.source;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Cuts a log's partitions into chunks. Owned by one thread. An {@link IOException} is retried. */
public interface LogReader extends Closeable {
    /**
     * Lists the partitions that exist now, oldest first. Called again from time to time.
     *
     * @param known the furthest position reached in each partition, in this run or an earlier one
     * @throws TallybirdException if the log cannot be read at all, which stops the job
     */
    List<String> partitions(Map<String, Position> known) throws IOException;

    /**
     * Cuts the chunk that starts at {@code from}, or returns nothing if no whole record follows it yet. Never blocks.
     *
     * @throws RecordException if the record at {@code from} can never be cut, which halts the partition
     * @throws TallybirdException if the partition no longer holds {@code from}, which stops the job
     */
    Optional<Chunk> read(String partition, Position from, Limit limit) throws IOException;

    /**
     * Whether records follow {@code from} although {@link #read} has just returned nothing, since they are still on their way. The
     * caller must then read again, and not take the partition to be at its head.
     */
    default boolean isFetching(String partition, Position from) {
        return false;
    }

    /** The offset at which a listed partition was last seen to end, or 0 if that is not known. It serves only to show lag. */
    default long knownEnd(String partition) {
        return 0;
    }

    /** Says that every output has committed all that lies before {@code position}. */
    default void release(String partition, Position position) throws IOException {}

    @Override
    default void close() throws IOException {}

    /**
     * How far a chunk may reach.
     *
     * @param offset the end of an earlier chunk, or {@link Long#MAX_VALUE}; a chunk may end there but not cross it
     * @param bytes about how large the payload should be; a chunk holds at least one record
     * @param draining whether a last record that lacks its terminator counts as whole
     * @param mark that of an output's position at {@code offset}, against which a replay can be checked; or empty
     */
    record Limit(long offset, int bytes, boolean draining, String mark) {
        public Limit(long offset, int bytes, boolean draining) {
            this(offset, bytes, draining, "");
        }
    }
}
