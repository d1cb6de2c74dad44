package dev.tallybird.redis;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.source.Position;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.SourcePartition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ThreadLocalRandom;
import redis.clients.jedis.Protocol;

/**
 * Commits by watching a shard's control hash, reading what is there, and setting the sums in a transaction. Every commit and trim changes
 * that hash, so Redis runs the transaction only if what was read still holds.
 */
final class RedisLedger implements Ledger {
    private static final String TOKEN = "token";
    private static final byte POSITION = 'p';

    private final WritableStore store;
    private final boolean intake;
    private final List<ShardKeys> shards;
    private final Durability durability;
    /** For each shard whose positions were read, {@link Nodes#disruptions} at the time. */
    private final Map<Integer, Long> readAt = new HashMap<>();

    RedisLedger(WritableStore store, boolean intake, Durability durability) {
        this.store = store;
        this.intake = intake;
        this.shards = intake ? List.of(store.place.intake()) : store.shards;
        this.durability = durability;
    }

    @Override
    public long token(int shard) throws IOException {
        return Replies.number(store.nodes.ask(tokenOf(shards.get(shard))));
    }

    @Override
    public Checkpoint checkpoint(int shard) throws IOException {
        List<?> fields = Replies.list(store.nodes.ask(Command.on(Protocol.Command.HGETALL, shards.get(shard).control)));
        readAt.put(shard, store.nodes.disruptions());
        long token = 0;
        var applied = new HashMap<SourcePartition, Position>();
        for (int i = 0; i < fields.size(); i += 2) {
            var name = new ByteReader(Replies.bytes(fields.get(i)));
            if (name.readByte() == POSITION) {
                var value = new ByteReader(Replies.bytes(fields.get(i + 1)));
                applied.put(
                        new SourcePartition(name.readString(), name.readString()),
                        new Position(value.readLong(), value.readString()));
            } else if (Replies.text(fields.get(i)).equals(TOKEN)) {
                token = Replies.number(fields.get(i + 1));
            }
        }
        return new Checkpoint(token, Map.copyOf(applied));
    }

    @Override
    public OptionalLong commit(int shard, long token, Map<SourcePartition, Position> advanced, CellCursor cells)
            throws IOException {
        return commit(shard, token, advanced, cells, Replies.NOTHING);
    }

    @Override
    public OptionalLong commit(
            int shard, long token, Map<SourcePartition, Position> advanced, CellCursor cells, byte[] entry)
            throws IOException {
        ShardKeys keys = shards.get(shard);
        var deltas = new Deltas(keys, store.schema.semigroup(), cells);
        if (intake && !deltas.isEmpty()) {
            throw new IllegalArgumentException("the intake takes no cells");
        }
        if (token == 0) {
            // The shard may be new because its server has lost everything, the descriptor included.
            store.restore();
        }
        long next = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
        Outcome outcome;
        do {
            outcome = store.nodes.once(keys.control, link -> attempt(link, keys, token, next, advanced, deltas, entry));
        } while (outcome == Outcome.ABORTED);
        return outcome == Outcome.DONE ? OptionalLong.of(next) : OptionalLong.empty();
    }

    @Override
    public void sync() throws IOException {
        if (!durability.waits()) {
            return;
        }
        var synced = new ArrayList<Link>();
        for (ShardKeys shard : shards) {
            store.nodes.repeatable(shard.control, link -> {
                // The read finds out whether this is still the shard's node. One wait covers all of a node's shards.
                link.ask(tokenOf(shard));
                if (!synced.contains(link)) {
                    durability.await(link, shard);
                    synced.add(link);
                }
                return link;
            });
        }
        if (readAt.values().stream().anyMatch(then -> then != store.nodes.disruptions())) {
            throw new IOException(
                    "the Redis store at " + store.place + " may have restarted since its positions were read");
        }
    }

    @Override
    public void close() throws IOException {
        store.close();
    }

    private Outcome attempt(
            Link link,
            ShardKeys shard,
            long token,
            long next,
            Map<SourcePartition, Position> advanced,
            Deltas deltas,
            byte[] entry)
            throws IOException {
        // A transaction does not roll back. Reading every key that it writes proves their types, so nothing in it can
        // fail.
        var reads = new ArrayList<>(List.of(
                Command.on(Protocol.Command.WATCH, shard.control),
                tokenOf(shard),
                Command.on(Protocol.Command.HGET, shard.cells).add(Header.FIELD),
                OutboxReader.endOf(shard),
                Command.on(Protocol.Command.ZCARD, shard.index)));
        int firstCells = reads.size();
        reads.addAll(deltas.reads());
        List<?> replies = link.ask(reads);
        if (Replies.number(replies.get(1)) != token) {
            link.ask(Command.of(Protocol.Command.UNWATCH));
            return Outcome.STALE;
        }
        Header header = store.header(replies.get(2));

        var writes = new ArrayList<Command>();
        writes.add(Command.of(Protocol.Command.MULTI));
        writes.addAll(deltas.writes(link, replies.subList(firstCells, replies.size()), header.firstKept()));
        writes.add(Command.on(Protocol.Command.HSET, shard.cells)
                .add(Header.FIELD)
                .add(new Header(header.fingerprint(), header.firstKept(), System.currentTimeMillis()).toBytes()));
        if (entry.length > 0) {
            writes.add(OutboxReader.append(shard, Replies.number(replies.get(3)), entry, next));
        }
        writes.add(advance(shard, next, advanced));
        writes.add(Command.of(Protocol.Command.EXEC));
        Object results = link.ask(writes).get(writes.size() - 1);
        if (results == null) {
            return Outcome.ABORTED;
        }
        link.check(Replies.list(results));
        return Outcome.DONE;
    }

    private static Command tokenOf(ShardKeys shard) {
        return Command.on(Protocol.Command.HGET, shard.control).add(TOKEN);
    }

    private static Command advance(ShardKeys shard, long token, Map<SourcePartition, Position> advanced) {
        Command command =
                Command.on(Protocol.Command.HSET, shard.control).add(TOKEN).add(token);
        var out = new ByteWriter();
        advanced.forEach((partition, position) -> {
            out.clear();
            out.writeByte(POSITION);
            out.writeString(partition.source());
            out.writeString(partition.partition());
            command.add(out.toByteArray());
            out.clear();
            out.writeLong(position.offset());
            out.writeString(position.mark());
            command.add(out.toByteArray());
        });
        return command;
    }

    private enum Outcome {
        DONE,
        STALE,
        /** Redis says that nothing ran: a trim or another commit came between the reads and the writes. */
        ABORTED
    }
}
