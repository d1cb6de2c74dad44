package dev.tallybird.jdbc;

import dev.tallybird.algebra.Semigroup;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codecs;
import dev.tallybird.source.Position;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.SourcePartition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Commits in two round trips. The first reads the cells' values under the shard's token, and takes no lock. The second is a single
 * statement that writes the sums if the token is still the same, so no lock is held while the client adds or waits.
 *
 * <p>Nobody sees a commit before the server has flushed it, so {@link #sync} has nothing to do.
 */
final class JdbcLedger implements Ledger {
    private static final String TOKEN = "select token from tallybird_shards where store = ? and shard = ?";

    private static final String CHECKPOINT = """
            select token, partition, reached, mark
            from tallybird_shards left join tallybird_positions using (store, shard)
            where store = ? and shard = ?""";

    // The row numbered 0 says that the token matched. "offset 0" keeps the look-up of each cell from becoming a join.
    private static final String READ_VALUES = """
            with shard as (select store from tallybird_shards where store = ? and shard = ? and token = ?)
            select 0::bigint, ''::bytea from shard
            union all
            select wanted.number, found.value
            from shard, unnest(?::bytea[], ?::bytea[], ?::bigint[]) with ordinality wanted (head, digest, batch, number),
                lateral (
                    select value from tallybird_cells
                    where store = shard.store and head = wanted.head and digest = wanted.digest and batch = wanted.batch
                    offset 0) found""";

    // Every part takes its rows from "won", and so does nothing unless the token matched. New cells have an insert of
    // their own
    // because one that allows for conflicts costs more.
    private static final String COMMIT = """
            with won as (
                update tallybird_shards set token = ?, entries = entries + ?, committed_at = clock_timestamp()
                where store = ? and shard = ? and token = ?
                returning store, shard, token, entries, trimmed_to
            ), queued as (
                insert into tallybird_entries (store, shard, number, mark, entry)
                select store, shard, entries, token, entry from won, (values (?::bytea)) given (entry) where entry <> ''
            ), moved as (
                insert into tallybird_positions (store, shard, digest, partition, reached, mark)
                select store, shard, sha256(partition), partition, reached, mark
                from won, unnest(?::bytea[], ?::bigint[], ?::bytea[]) given (partition, reached, mark)
                on conflict (store, shard, digest) do update set reached = excluded.reached, mark = excluded.mark
            ), cells as (
                select store, given.*
                from won, unnest(?::bigint[], ?::bytea[], ?::bytea[], ?::bytea[], ?::bytea[], ?::bytea[], ?::boolean[])
                    given (batch, head, digest, tail, earlier, value, existing)
                where trimmed_to is null or batch >= trimmed_to
            ), added as (
                insert into tallybird_cells (store, batch, head, digest, tail, earlier, value)
                select store, batch, head, digest, tail, earlier, value from cells where not existing
            ), summed as (
                insert into tallybird_cells as stored (store, batch, head, digest, tail, earlier, value)
                select store, batch, head, digest, tail, earlier, value from cells where existing
                on conflict (store, head, digest, batch)
                do update set earlier = stored.earlier || excluded.earlier, value = excluded.value
            )
            select token from won""";

    private final OpenStore store;
    private final Database database;
    private final Semigroup<?> semigroup;
    private final boolean intake;

    JdbcLedger(OpenStore store, Semigroup<?> semigroup, boolean intake) {
        this.store = store;
        this.database = store.database();
        this.semigroup = semigroup;
        this.intake = intake;
    }

    @Override
    public long token(int shard) throws IOException {
        int number = numberOf(shard);
        return store.first(
                database.repeatable(session -> session.query(TOKEN, row -> row.getLong(1), store.id(), number)));
    }

    @Override
    public Checkpoint checkpoint(int shard) throws IOException {
        int number = numberOf(shard);
        return database.repeatable(session -> {
            var applied = new HashMap<SourcePartition, Position>();
            List<Long> tokens = session.query(
                    CHECKPOINT,
                    row -> {
                        byte[] partition = row.getBytes(2);
                        if (partition != null) {
                            var name = new ByteReader(partition);
                            applied.put(
                                    new SourcePartition(name.readString(), name.readString()),
                                    new Position(row.getLong(3), Codecs.string().decode(row.getBytes(4))));
                        }
                        return row.getLong(1);
                    },
                    store.id(),
                    number);
            return new Checkpoint(store.first(tokens), Map.copyOf(applied));
        });
    }

    @Override
    public OptionalLong commit(int shard, long token, Map<SourcePartition, Position> advanced, CellCursor cells)
            throws IOException {
        return commit(shard, token, advanced, cells, StoredKey.NOTHING);
    }

    @Override
    public OptionalLong commit(
            int shard, long token, Map<SourcePartition, Position> advanced, CellCursor cells, byte[] entry)
            throws IOException {
        int number = numberOf(shard);
        var deltas = new Deltas(cells);
        if (!deltas.isEmpty() && !addStoredValues(number, token, deltas)) {
            return OptionalLong.empty();
        }
        List<Map.Entry<SourcePartition, Position>> moves = List.copyOf(advanced.entrySet());
        List<Long> won = database.once(session -> session.write(
                COMMIT,
                row -> row.getLong(1),
                ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE),
                entry.length == 0 ? 0 : 1,
                store.id(),
                number,
                token,
                entry,
                moves.stream().map(move -> encode(move.getKey())).toArray(byte[][]::new),
                moves.stream().mapToLong(move -> move.getValue().offset()).toArray(),
                moves.stream()
                        .map(move -> Codecs.string().encode(move.getValue().mark()))
                        .toArray(byte[][]::new),
                deltas.batches(),
                deltas.heads(),
                deltas.digests(),
                deltas.tails(),
                deltas.setAside(),
                deltas.values(),
                deltas.existing()));
        return won.isEmpty() ? OptionalLong.empty() : OptionalLong.of(won.get(0));
    }

    @Override
    public void close() {
        store.close();
    }

    /** Returns false if the token is stale. */
    private boolean addStoredValues(int number, long token, Deltas deltas) throws IOException {
        if (intake) {
            throw new IllegalArgumentException("the intake takes no cells");
        }
        var stored = new ArrayList<>(database.repeatable(session -> session.query(
                READ_VALUES,
                row -> new Deltas.Stored((int) row.getLong(1) - 1, row.getBytes(2)),
                store.id(),
                number,
                token,
                deltas.heads(),
                deltas.digests(),
                deltas.batches())));
        boolean matched = stored.removeIf(row -> row.index() < 0);
        deltas.addTo(stored, semigroup);
        return matched;
    }

    private int numberOf(int shard) {
        Objects.checkIndex(shard, intake ? 1 : store.shards());
        return intake ? OpenStore.INTAKE : shard;
    }

    private static byte[] encode(SourcePartition partition) {
        var out = new ByteWriter();
        out.writeString(partition.source());
        out.writeString(partition.partition());
        return out.toByteArray();
    }
}
