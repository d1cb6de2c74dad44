package dev.tallybird.redis;

import dev.tallybird.cell.KeyBounds;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import redis.clients.jedis.Protocol;

/**
 * Hides old batches in every shard, and then frees their memory a page at a time while commits go on. Each script deletes before it sets,
 * which lets it run on a server that is out of memory.
 */
final class Trimmer {
    private static final long PAGE_BYTES = 1 << 20;

    /** Given the old header, the new one and the first batch kept, returns whether the old one was still there. */
    private static final String HIDE = """
            if (redis.call('HGET', KEYS[2], 'h') or '') ~= ARGV[1] then return 0 end
            redis.call('HDEL', KEYS[1], 'kept')
            redis.call('HSET', KEYS[1], 'kept', ARGV[3])
            redis.call('HSET', KEYS[2], 'h', ARGV[2])
            return 1
            """;

    /**
     * Given the first batch kept, then for each field its name, its value and how many bytes to cut off it. A field that has changed was
     * rewritten by a commit, without the trimmed cells. Returns 0 if the shard is no longer trimmed to that batch.
     */
    private static final String SWEEP = """
            if redis.call('HGET', KEYS[1], 'kept') ~= ARGV[1] then return 0 end
            for i = 2, #ARGV, 3 do
              if redis.call('HGET', KEYS[2], ARGV[i]) == ARGV[i + 1] then
                local rest = string.sub(ARGV[i + 1], ARGV[i + 2] + 1)
                redis.call('HDEL', KEYS[2], ARGV[i])
                if rest ~= '' then
                  redis.call('HSET', KEYS[2], ARGV[i], rest)
                elseif string.sub(ARGV[i], 1, 1) == 'r' then
                  redis.call('ZREM', KEYS[3], string.sub(ARGV[i], 2))
                end
              end
            end
            return 1
            """;

    private static final String FINISH =
            "redis.call('HDEL', KEYS[1], 's') return redis.call('HSET', KEYS[1], 's', ARGV[1])";

    private final WritableStore store;

    Trimmer(WritableStore store) {
        this.store = store;
    }

    void trim(long firstKept) throws IOException {
        var unswept = new LinkedHashMap<ShardKeys, Long>();
        for (ShardKeys shard : store.shards) {
            hide(shard, firstKept).ifPresent(kept -> unswept.put(shard, kept));
        }
        for (Map.Entry<ShardKeys, Long> shard : unswept.entrySet()) {
            sweep(shard.getKey(), shard.getValue());
        }
    }

    /** Returns the shard's first kept batch, unless all before it is already freed. */
    private OptionalLong hide(ShardKeys shard, long firstKept) throws IOException {
        while (true) {
            List<?> state = Replies.list(store.nodes.ask(Command.on(Protocol.Command.HMGET, shard.cells)
                    .add(Header.FIELD)
                    .add("s")));
            Header header = store.header(state.get(0));
            if (header.firstKept() >= firstKept) {
                boolean swept = Replies.text(state.get(1)).equals(Long.toString(header.firstKept()));
                return swept ? OptionalLong.empty() : OptionalLong.of(header.firstKept());
            }
            Command hide = Command.script(HIDE, shard.control, shard.cells)
                    .add(Replies.bytes(state.get(0)))
                    .add(new Header(header.fingerprint(), firstKept, header.committedAt()).toBytes())
                    .add(firstKept);
            if (Replies.number(store.nodes.ask(hide)) == 1) {
                return OptionalLong.of(firstKept);
            }
        }
    }

    private void sweep(ShardKeys shard, long firstKept) throws IOException {
        for (var pager = new Pager(shard, KeyBounds.ALL, PAGE_BYTES); !pager.ended(); ) {
            Page page = pager.next(store.nodes);
            Command sweep = Command.script(SWEEP, shard.control, shard.cells, shard.index)
                    .add(firstKept);
            for (int i = 0; i < page.keys().size(); i++) {
                cut(sweep, Fields.older(page.keys().get(i)), page.older().get(i), firstKept);
                cut(sweep, Fields.recent(page.keys().get(i)), page.recent().get(i), firstKept);
            }
            if (Replies.number(store.nodes.ask(sweep)) == 0) {
                return;
            }
        }
        store.nodes.ask(Command.script(FINISH, shard.cells).add(firstKept));
    }

    private static void cut(Command sweep, byte[] name, byte[] field, long firstKept) {
        int start = Fields.startOfKept(field, firstKept);
        if (start > 0) {
            sweep.add(name).add(field).add(start);
        }
    }
}
