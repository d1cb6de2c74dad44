package dev.tallybird.jdbc;

import java.io.IOException;
import java.util.List;

/** Hides a store's old batches at once, then deletes them in steps that each stay far below the time-out. */
final class Trim {
    private static final int ROWS_PER_STEP = 10_000;

    // The limit is in each shard's row, which a commit locks. So once this is through, no commit writes below it.
    private static final String ADVANCE = """
            update tallybird_shards set trimmed_to = greatest(trimmed_to, ?)
            where (store, shard) in (
                select store, shard from tallybird_shards where store = ? order by shard for update)""";

    // Rows that another trim has locked are left to it.
    private static final String DELETE_STEP = """
            with step as (
                select ctid, head, digest, batch from tallybird_cells
                where store = ? and (head, digest, batch) > (?, ?, ?)
                order by head, digest, batch limit %d
            ), deleted as (
                delete from tallybird_cells where ctid = any (array(
                    select ctid from tallybird_cells where ctid = any (array(select ctid from step where batch < ?))
                    for update skip locked))
            )
            select head, digest, batch from step order by head desc, digest desc, batch desc limit 1""".formatted(ROWS_PER_STEP);

    private Trim() {}

    static void run(OpenStore store, long firstKept) throws IOException {
        store.database().repeatable(session -> session.write(ADVANCE, row -> true, firstKept, store.id()));
        var reached = List.of(new RowKey(StoredKey.NOTHING, StoredKey.NOTHING, Long.MIN_VALUE));
        while (!reached.isEmpty()) {
            RowKey after = reached.get(0);
            reached = store.database()
                    .repeatable(session -> session.write(
                            DELETE_STEP,
                            row -> new RowKey(row.getBytes(1), row.getBytes(2), row.getLong(3)),
                            store.id(),
                            after.head(),
                            after.digest(),
                            after.batch(),
                            firstKept));
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record RowKey(byte[] head, byte[] digest, long batch) {}
}
