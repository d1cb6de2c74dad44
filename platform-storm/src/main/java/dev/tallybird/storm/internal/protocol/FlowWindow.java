package dev.tallybird.storm.internal.protocol;

import dev.tallybird.source.Chunk;

/**
 * Bounds the input that is in flight. Like TCP's window it starts small, grows while acknowledgements come quickly and
 * shrinks when they do not, so a slow function or store gets small chunks and a fast one gets large commits.
 */
public final class FlowWindow {
    private static final long MIN_BYTES = 1 << 12;
    private static final long INITIAL_BYTES = 1 << 17;
    private static final int MAX_CHUNK_BYTES = 1 << 24;
    private static final int MIN_COST = 256;
    private static final int CHUNKS_PER_TASK = 4;
    private static final long QUICK_MILLIS = 3_000;
    private static final long SLOW_MILLIS = 8_000;
    private static final int LIVE_PATIENCE_MILLIS = 30;
    private static final int BACKLOG_PATIENCE_MILLIS = 1_000;

    private final long maxBytes;
    private final int tasks;
    private long limit;
    private long inFlight;
    private long sinceCommit;

    public FlowWindow(long maxBytes, int tasks) {
        this.maxBytes = maxBytes;
        this.tasks = tasks;
        this.limit = Math.min(maxBytes, INITIAL_BYTES);
    }

    boolean isOpen() {
        return inFlight < limit;
    }

    boolean isEmpty() {
        return inFlight == 0;
    }

    int chunkBytes() {
        return (int) Math.max(1, Math.min(MAX_CHUNK_BYTES, limit / CHUNKS_PER_TASK / tasks));
    }

    /** Takes room for a chunk. Its payload need not be the records themselves, so a full chunk costs its full size. */
    Room reserve(Chunk chunk, long now) {
        int cost = Math.max(chunk.payload().length, chunk.atHead() ? MIN_COST : chunkBytes());
        inFlight += cost;
        sinceCommit += cost;
        int patience = chunk.atHead() ? LIVE_PATIENCE_MILLIS : BACKLOG_PATIENCE_MILLIS;
        // Have one half of the window committed while the other is worked on.
        if (2 * sinceCommit >= limit) {
            sinceCommit = 0;
            patience = 0;
        }
        return new Room(cost, patience, !chunk.atHead(), now);
    }

    void acknowledged(Room room, long now) {
        release(room);
        long waited = now - room.reservedAt();
        if (waited > SLOW_MILLIS) {
            resize(limit - room.cost() / 2);
        } else if (waited < QUICK_MILLIS && room.underBacklog()) {
            resize(limit + room.cost());
        }
    }

    void release(Room room) {
        inFlight -= room.cost();
    }

    void failed() {
        resize(limit / 8);
    }

    private void resize(long bytes) {
        limit = Math.min(maxBytes, Math.max(MIN_BYTES, bytes));
    }

    record Room(int cost, int patienceMillis, boolean underBacklog, long reservedAt) {}
}
