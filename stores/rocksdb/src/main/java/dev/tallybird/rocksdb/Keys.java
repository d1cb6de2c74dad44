package dev.tallybird.rocksdb;

import dev.tallybird.codec.ByteWriter;
import java.util.Arrays;

/**
 * The keys in the database. The kinds that get deleted come first, so that looking for an absent key of another kind
 * never has to step over tombstones.
 */
final class Keys {
    private static final int ENTRY = 1;
    private static final int PAGE = 2;
    private static final int UNFINISHED = 3;
    private static final int POSITION = 4;
    private static final int TOKEN = 5;
    private static final int RUNS = 6;
    private static final int COUNTER = 7;
    private static final int QUEUE = 8;
    private static final int RUN_PREFIX_BYTES = 1 + Long.BYTES;

    /** Numbers that a store has one of. The ordinals are stored. */
    enum Counter {
        COMMITTED_AT,
        TRIMMED_TO
    }

    private Keys() {}

    static byte[] entry(int shard, long offset) {
        var key = new ByteWriter();
        key.writeBytes(of(ENTRY, shard));
        key.writeFixedLong(offset);
        return key.toByteArray();
    }

    static byte[] queue(int shard) {
        return of(QUEUE, shard);
    }

    /** What the keys of a run's pages begin with. */
    static byte[] pages(long run) {
        return of(PAGE, run);
    }

    /** The key of a page that ends with {@code cellKey}. The first page at or after it is the one to hold that key. */
    static byte[] page(long run, byte[] cellKey) {
        byte[] key = Arrays.copyOf(pages(run), RUN_PREFIX_BYTES + 1 + cellKey.length);
        System.arraycopy(cellKey, 0, key, RUN_PREFIX_BYTES + 1, cellKey.length);
        return key;
    }

    /** Sorts after all the run's other pages, so a seek never leaves the run. */
    static byte[] lastPage(long run) {
        byte[] key = Arrays.copyOf(pages(run), RUN_PREFIX_BYTES + 1);
        key[RUN_PREFIX_BYTES] = 1;
        return key;
    }

    static boolean isLastPage(byte[] pageKey) {
        return pageKey[RUN_PREFIX_BYTES] == 1;
    }

    static byte[] unfinished() {
        return new byte[] {UNFINISHED};
    }

    static byte[] unfinished(long run) {
        return of(UNFINISHED, run);
    }

    /** What the keys of a shard's positions begin with. */
    static byte[] positions(int shard) {
        return of(POSITION, shard);
    }

    static byte[] token(int shard) {
        return of(TOKEN, shard);
    }

    static byte[] runs(int shard) {
        return of(RUNS, shard);
    }

    @SuppressWarnings("EnumOrdinal")
    static byte[] counter(Counter counter) {
        return of(COUNTER, counter.ordinal());
    }

    private static byte[] of(int kind, long number) {
        var key = new ByteWriter(RUN_PREFIX_BYTES);
        key.writeByte(kind);
        key.writeFixedLong(number);
        return key.array();
    }
}
