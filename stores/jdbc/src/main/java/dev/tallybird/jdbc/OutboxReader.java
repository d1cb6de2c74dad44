package dev.tallybird.jdbc;

import dev.tallybird.TallybirdException;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.source.Chunk;
import dev.tallybird.source.Position;
import dev.tallybird.target.Outbox;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads the outboxes as a log. Entries are numbered from 1, and the position after one is its number. The mark is the token of the
 * commit that queued it, so an entry that a failover lost is never taken for the one that got its number afterwards.
 */
final class OutboxReader implements Outbox.Reader {
    private static final int ENTRIES_PER_CHUNK = 1024;

    // One row for each entry of the chunk, or a row with no entry. The mark is the one that the chunk's start should
    // have.
    private static final String READ = """
            select released.number, shard.entries,
                case when released.number = asked.start then released.mark else (
                    select mark from tallybird_entries
                    where store = asked.store and shard = asked.shard and number = asked.start) end,
                next.number, next.mark, next.entry
            from (values (?::bigint, ?::integer, ?::bigint)) asked (store, shard, start)
                join tallybird_shards shard using (store, shard)
                join tallybird_released released using (store, shard)
                left join lateral (
                    select number, mark, entry, sum(octet_length(entry)) over (order by number) - octet_length(entry) as before
                    from tallybird_entries
                    where store = asked.store and shard = asked.shard and number > asked.start and number <= ?
                    order by number limit %d) next on next.before < ?
            order by next.number""".formatted(ENTRIES_PER_CHUNK);

    private static final String FIRST = "select number, mark from tallybird_released where store = ? and shard = ?";

    private static final String RELEASE = """
            with moved as (
                update tallybird_released set number = ?, mark = ?
                where store = ? and shard = ? and number = ? and exists (
                    select from tallybird_entries where store = ? and shard = ? and number = ? and mark = ?)
                returning store, shard, number
            )
            delete from tallybird_entries entry using moved
            where entry.store = moved.store and entry.shard = moved.shard and entry.number > ?
                and entry.number <= moved.number""";

    private final OpenStore store;
    private final Map<String, Integer> shards = new LinkedHashMap<>();

    OutboxReader(OpenStore store) {
        this.store = store;
        for (int shard = 0; shard < store.shards(); shard++) {
            shards.put(Outbox.partitionOf(shard), shard);
        }
        shards.put(Outbox.INTAKE, OpenStore.INTAKE);
    }

    @Override
    public List<String> partitions(Map<String, Position> known) {
        return List.copyOf(shards.keySet());
    }

    @Override
    public Position first(String partition) throws IOException {
        int shard = shardOf(partition);
        return store.first(store.database()
                .repeatable(
                        session -> session.query(FIRST, row -> at(row.getLong(1), row.getLong(2)), store.id(), shard)));
    }

    @Override
    public Optional<Chunk> read(String partition, Position from, Limit limit) throws IOException {
        List<Row> rows = fetch(partition, from, limit.offset(), Math.max(1, limit.bytes()));
        requireHolds(partition, from, rows.get(0));
        var payload = new ByteWriter();
        Position to = from;
        for (Row row : rows) {
            if (row.entry() == null) {
                return Optional.empty();
            }
            payload.writeBytes(row.entry());
            to = row.after();
        }
        return Optional.of(
                new Chunk(partition, from, to, to.offset() == rows.get(0).end(), payload.toByteArray()));
    }

    @Override
    public void release(String partition, Position position) throws IOException {
        int shard = shardOf(partition);
        long to = position.offset();
        // Another reader may release at the same time, and then this one's statement does nothing.
        while (true) {
            Row queue = fetch(partition, position, to, 0).get(0);
            if (to <= queue.released()) {
                return;
            }
            requireHolds(partition, position, queue);
            long id = store.id();
            long mark = queue.markAtStart();
            long from = queue.released();
            store.database()
                    .repeatable(session ->
                            session.write(RELEASE, row -> true, to, mark, id, shard, from, id, shard, to, mark, from));
        }
    }

    @Override
    public void close() {
        store.close();
    }

    private List<Row> fetch(String partition, Position from, long last, int bytes) throws IOException {
        int shard = shardOf(partition);
        List<Row> rows = store.database()
                .repeatable(session -> session.query(READ, Row::of, store.id(), shard, from.offset(), last, bytes));
        store.first(rows);
        return rows;
    }

    private void requireHolds(String partition, Position position, Row queue) {
        String place = "the outbox of the store at " + store.database().location() + " (" + partition + ")";
        if (position.offset() < queue.released()) {
            throw new TallybirdException(
                    place + " no longer holds the entries from " + position.offset() + " up to " + queue.released());
        }
        if (position.offset() > queue.end() || !position.equals(at(position.offset(), queue.markAtStart()))) {
            throw new TallybirdException(place + " is not the one that an output has read " + position.offset()
                    + " entries of, as after a failover that lost commits. Start the job again. If this stays, restore the"
                    + " store, or start the outputs after it afresh");
        }
    }

    private int shardOf(String partition) {
        Integer shard = shards.get(partition);
        if (shard == null) {
            throw new TallybirdException(
                    "the store at " + store.database().location() + " has no outbox for " + partition);
        }
        return shard;
    }

    private static Position at(long number, long mark) {
        return number == 0 ? Position.START : new Position(number, Long.toHexString(mark));
    }

    /** The state of a queue, and one of its entries. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Row(long released, long end, long markAtStart, Position after, byte @Nullable [] entry) {
        static Row of(ResultSet row) throws SQLException {
            return new Row(
                    row.getLong(1),
                    row.getLong(2),
                    row.getLong(3),
                    at(row.getLong(4), row.getLong(5)),
                    row.getBytes(6));
        }
    }
}
