package dev.tallybird.jdbc;

import dev.tallybird.StoreSchema;
import dev.tallybird.TallybirdException;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** Finds a store by its name, or creates it and the tables. Whatever it finds must have the schema and format that it expects. */
record Catalog(String name, StoreSchema<?, ?> schema, String location) {
    private static final int FORMAT = 1;

    // Of two sessions that create a table at once, one fails even with "if not exists". The lock's number spells
    // TALLYSQL.
    private static final String CREATE_TABLES = """
            do $$ begin
                perform pg_advisory_xact_lock(x'54414C4C5953514C'::bigint);
                if exists (select from pg_tables where schemaname = current_schema() and tablename = 'tallybird_format') then
                    return;
                end if;
                create table tallybird_format as select %d as version;
                create table tallybird_stores (
                    name text primary key, id bigint not null, shards integer not null, signature bytea not null);
                create table tallybird_shards (
                    store bigint, shard integer, token bigint not null default 0, entries bigint not null default 0,
                    trimmed_to bigint, committed_at timestamptz, primary key (store, shard)) with (fillfactor = 20);
                create table tallybird_positions (
                    store bigint, shard integer, digest bytea, partition bytea not null, reached bigint not null,
                    mark bytea not null, primary key (store, shard, digest)) with (fillfactor = 50);
                create table tallybird_cells (
                    store bigint, batch bigint, head bytea, digest bytea, tail bytea not null, earlier bytea not null,
                    value bytea not null, primary key (store, head, digest, batch)) with (fillfactor = 70);
                create table tallybird_entries (
                    store bigint, shard integer, number bigint, mark bigint not null, entry bytea not null,
                    primary key (store, shard, number));
                create table tallybird_released (
                    store bigint, shard integer, number bigint not null default 0, mark bigint not null default 0,
                    primary key (store, shard)) with (fillfactor = 20);
            end $$""".formatted(FORMAT);

    private static final String CREATE_STORE = """
            with store as (
                insert into tallybird_stores (name, id, shards, signature) values (?, ?, ?, ?)
                on conflict do nothing returning id, shards
            ), shards as (
                insert into tallybird_shards (store, shard) select id, generate_series(-1, shards - 1) from store
                returning store, shard
            )
            insert into tallybird_released (store, shard) select store, shard from shards""";

    private static final String HAS_TABLES =
            "select 1 from pg_tables where schemaname = current_schema() and tablename = 'tallybird_format'";

    /** The store's id, if it exists. Nothing is written. */
    Optional<Long> find(Session session) throws SQLException {
        return hasTables(session) ? lookUp(session).map(Descriptor::id) : Optional.empty();
    }

    /** The store's id. A store that exists is only read, so it needs no right to create anything. */
    long create(Session session, int shards) throws SQLException {
        if (!hasTables(session)) {
            session.write(CREATE_TABLES, row -> true);
        }
        Optional<Descriptor> found = lookUp(session);
        while (found.isEmpty()) {
            // At random, so that a task that outlives its store, or its database, cannot take a new one for it.
            long id = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
            session.write(CREATE_STORE, row -> true, name, id, shards, encode(schema.signature()));
            found = lookUp(session);
        }
        int stored = found.get().shards();
        if (stored != shards) {
            throw new TallybirdException("the store at " + location + " has " + stored + " shards, not " + shards
                    + ". Use withShards(" + stored + "), or another name");
        }
        return found.get().id();
    }

    private static boolean hasTables(Session session) throws SQLException {
        return !session.query(HAS_TABLES, row -> true).isEmpty();
    }

    private Optional<Descriptor> lookUp(Session session) throws SQLException {
        List<Integer> versions = session.query("select version from tallybird_format", row -> row.getInt(1));
        if (!versions.equals(List.of(FORMAT))) {
            throw new TallybirdException("cannot use the store at " + location + ": its tables have format version "
                    + (versions.size() == 1 ? versions.get(0) : versions) + ", and this release reads version "
                    + FORMAT);
        }
        Optional<Descriptor> found = session
                .query(
                        "select id, shards, signature from tallybird_stores where name = ?",
                        row -> new Descriptor(row.getLong(1), row.getInt(2), decode(row.getBytes(3))),
                        name)
                .stream()
                .findFirst();
        found.ifPresent(descriptor -> schema.requireSignature(descriptor.signature(), location));
        return found;
    }

    private static byte[] encode(Map<String, String> signature) {
        var out = new ByteWriter();
        signature.forEach((part, id) -> {
            out.writeString(part);
            out.writeString(id);
        });
        return out.toByteArray();
    }

    private static Map<String, String> decode(byte[] bytes) {
        var signature = new HashMap<String, String>();
        for (var in = new ByteReader(bytes); in.remaining() > 0; ) {
            signature.put(in.readString(), in.readString());
        }
        return signature;
    }

    private record Descriptor(long id, int shards, Map<String, String> signature) {}
}
