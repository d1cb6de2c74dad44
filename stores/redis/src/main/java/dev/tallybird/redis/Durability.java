package dev.tallybird.redis;

import dev.tallybird.TallybirdException;
import java.io.IOException;
import java.io.Serializable;
import redis.clients.jedis.Protocol;

/** How far a commit must have got before another output may depend on it. */
record Durability(boolean disk, int replicas) implements Serializable {
    private static final int PATIENCE_MILLIS = 10_000;

    boolean waits() {
        return disk || replicas > 0;
    }

    /** Returns once all that the node has run so far has got that far. */
    void await(Link link, ShardKeys shard) throws IOException {
        if (!waits()) {
            return;
        }
        // Redis waits only for the connection's own writes, and with them for all earlier ones. Deleting first works on
        // a full server.
        link.ask(Command.script(
                "redis.call('HDEL', KEYS[1], 'sync') return redis.call('HSET', KEYS[1], 'sync', 1)", shard.outbox));
        if (disk) {
            awaitDisk(link);
        }
        if (replicas > 0) {
            long reached = Replies.number(
                    link.ask(Command.of(Protocol.Command.WAIT).add(replicas).add(PATIENCE_MILLIS)));
            if (reached < replicas) {
                throw new IOException("only " + reached + " of " + replicas + " replicas have caught up with " + link);
            }
        }
    }

    private static void awaitDisk(Link link) throws IOException {
        Object reply;
        try {
            reply = link.ask(Command.of(Protocol.Command.WAITAOF).add(1).add(0).add(PATIENCE_MILLIS));
        } catch (TallybirdException e) {
            throw new TallybirdException(
                    "waitingForDisk() needs Redis 7.2 with appendonly yes, but " + e.getMessage(), e);
        }
        if (Replies.number(Replies.list(reply).get(0)) == 0) {
            throw new IOException(link + " has not synced its append-only file in time");
        }
    }
}
