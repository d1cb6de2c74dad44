package dev.tallybird.redis;

import dev.tallybird.TallybirdException;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.source.Chunk;
import dev.tallybird.source.Position;
import dev.tallybird.target.Outbox;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import redis.clients.jedis.Protocol;

/**
 * Reads the outboxes as a log. An offset counts entries. A position's mark is the token of the commit that queued the entry before it,
 * so an entry that a restart took back is never mistaken for the one that was queued in its place.
 */
final class OutboxReader implements Outbox.Reader {
    /** Given an offset, an offset to stop at and a size, returns the start, the end, both offsets' marks, and entries each with its mark. */
    private static final String READ = """
            local function get(kind, offset) return redis.call('HGET', KEYS[1], string.format('%s%d', kind, offset)) end
            local offset, bytes = tonumber(ARGV[1]), 0
            local reply = redis.call('HMGET', KEYS[1], 'start', 'end', 'm' .. ARGV[1], 'm' .. ARGV[2])
            local stop = math.min(tonumber(reply[2] or 0), tonumber(ARGV[2]))
            while offset >= tonumber(reply[1] or 0) and offset < stop and bytes < tonumber(ARGV[3]) do
              local entry = get('e', offset)
              offset, bytes = offset + 1, bytes + #entry
              reply[#reply + 1] = entry
              reply[#reply + 1] = get('m', offset)
            end
            return reply
            """;

    /** Returns the start and its mark. */
    private static final String FIRST = """
            local start = redis.call('HGET', KEYS[1], 'start') or '0'
            return {start, redis.call('HGET', KEYS[1], 'm' .. start)}
            """;

    /** Given an offset and its mark, deletes what lies before. Returns 0 if the queue has no such position. */
    private static final String RELEASE = """
            local start, stop = tonumber(redis.call('HGET', KEYS[1], 'start') or 0), tonumber(ARGV[1])
            if stop <= start then return 1 end
            if redis.call('HGET', KEYS[1], 'm' .. ARGV[1]) ~= ARGV[2] then return 0 end
            for offset = start, stop - 1 do
              redis.call('HDEL', KEYS[1], string.format('e%d', offset), string.format('m%d', offset))
            end
            redis.call('HSET', KEYS[1], 'start', ARGV[1])
            return 1
            """;

    private static final int MARK_AT_LIMIT = 3;
    private static final int FIRST_ENTRY = 4;

    private final WritableStore store;
    private final Durability durability;
    private final Map<String, ShardKeys> queues = new LinkedHashMap<>();

    OutboxReader(WritableStore store, Durability durability) {
        this.store = store;
        this.durability = durability;
        for (int shard = 0; shard < store.shards.size(); shard++) {
            queues.put(Outbox.partitionOf(shard), store.shards.get(shard));
        }
        queues.put(Outbox.INTAKE, store.place.intake());
    }

    static Command endOf(ShardKeys shard) {
        return Command.on(Protocol.Command.HGET, shard.outbox).add("end");
    }

    static Command append(ShardKeys shard, long end, byte[] entry, long token) {
        return Command.on(Protocol.Command.HSET, shard.outbox)
                .add("e" + end)
                .add(entry)
                .add("m" + (end + 1))
                .add(token)
                .add("end")
                .add(end + 1);
    }

    @Override
    public List<String> partitions(Map<String, Position> known) {
        return List.copyOf(queues.keySet());
    }

    @Override
    public Position first(String partition) throws IOException {
        List<?> reply = Replies.list(store.nodes.ask(Command.script(FIRST, queue(partition).outbox)));
        return new Position(Replies.number(reply.get(0)), Replies.text(reply.get(1)));
    }

    @Override
    public Optional<Chunk> read(String partition, Position from, Limit limit) throws IOException {
        ShardKeys shard = queue(partition);
        Command request = Command.script(READ, shard.outbox)
                .add(from.offset())
                .add(limit.offset())
                .add(Math.max(1, limit.bytes()));
        List<?> reply = store.nodes.repeatable(shard.outbox, link -> {
            List<?> read = Replies.list(link.ask(request));
            if (read.size() > FIRST_ENTRY) {
                // On the same connection, so it is the server that gave the entries that makes them last.
                durability.await(link, shard);
            }
            return read;
        });
        requireHolds(partition, from, reply);
        // Reading resumes at the least position, so this is the only look at an output that is further on.
        if (!limit.mark().isEmpty()) {
            var ahead = new Position(limit.offset(), limit.mark());
            if (!ahead.mark().equals(Replies.text(reply.get(MARK_AT_LIMIT)))) {
                throw takenBack(partition, ahead);
            }
        }
        if (reply.size() == FIRST_ENTRY) {
            return Optional.empty();
        }
        var payload = new ByteWriter();
        long next = from.offset();
        for (int i = FIRST_ENTRY; i < reply.size(); i += 2) {
            payload.writeBytes(Replies.bytes(reply.get(i)));
            next++;
        }
        var to = new Position(next, Replies.text(reply.get(reply.size() - 1)));
        return Optional.of(new Chunk(partition, from, to, next == Replies.number(reply.get(1)), payload.toByteArray()));
    }

    @Override
    public void release(String partition, Position position) throws IOException {
        Command release = Command.script(RELEASE, queue(partition).outbox)
                .add(position.offset())
                .add(position.mark());
        if (Replies.number(store.nodes.ask(release)) == 0) {
            throw takenBack(partition, position);
        }
    }

    @Override
    public void close() throws IOException {
        store.close();
    }

    private void requireHolds(String partition, Position position, List<?> state) {
        long start = Replies.number(state.get(0));
        if (position.offset() < start) {
            throw new TallybirdException(
                    describe(partition) + " no longer holds the entries from " + position.offset() + " up to " + start);
        }
        if (position.offset() > Replies.number(state.get(1)) || !position.mark().equals(Replies.text(state.get(2)))) {
            throw takenBack(partition, position);
        }
    }

    private TallybirdException takenBack(String partition, Position position) {
        return new TallybirdException(
                describe(partition) + " is not the one that an output has read " + position.offset()
                        + " entries of: a restart or a failover may have taken some back. Start the store and the outputs after it afresh");
    }

    private ShardKeys queue(String partition) {
        ShardKeys shard = queues.get(partition);
        if (shard == null) {
            throw new TallybirdException("the Redis store at " + store.place + " has no outbox for " + partition);
        }
        return shard;
    }

    private String describe(String partition) {
        return "the outbox of the Redis store at " + store.place + " (" + partition + ")";
    }
}
