package dev.tallybird.redis;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.MergedCursor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Protocol;

/** Some of a shard's keys with both their fields, and its header, as they stood at one moment. */
record Page(
        List<byte[]> keys,
        List<byte[]> older,
        List<byte[]> recent,
        @Nullable Object header) {
    static Command request(ShardKeys shard, List<byte[]> keys) {
        Command request = Command.on(Protocol.Command.HMGET, shard.cells).add(Header.FIELD);
        for (byte[] key : keys) {
            request.add(Fields.older(key)).add(Fields.recent(key));
        }
        return request;
    }

    static Page of(List<byte[]> keys, @Nullable Object reply) {
        List<?> fields = Replies.list(reply);
        var older = new ArrayList<byte[]>(keys.size());
        var recent = new ArrayList<byte[]>(keys.size());
        for (int i = 1; i < fields.size(); i += 2) {
            older.add(Replies.bytes(fields.get(i)));
            recent.add(Replies.bytes(fields.get(i + 1)));
        }
        return new Page(keys, older, recent, fields.get(0));
    }

    /** The keys must be in order. */
    CellCursor cells(long firstKept) {
        CellCursor newer = Fields.cells(keys, recent, firstKept);
        for (byte[] field : older) {
            if (field.length > 0) {
                return MergedCursor.of(List.of(Fields.cells(keys, older, firstKept), newer));
            }
        }
        return newer;
    }

    Page only(int index) {
        return keys.size() == 1
                ? this
                : new Page(List.of(keys.get(index)), List.of(older.get(index)), List.of(recent.get(index)), header);
    }

    long bytes() {
        long bytes = 0;
        for (int i = 0; i < keys.size(); i++) {
            bytes += (long) keys.get(i).length + older.get(i).length + recent.get(i).length;
        }
        return bytes;
    }
}
