package dev.tallybird.redis;

import dev.tallybird.algebra.Semigroup;
import dev.tallybird.cell.BlockCursor;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.MergedCursor;
import dev.tallybird.cell.TolerantFold;
import dev.tallybird.codec.ByteWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import redis.clients.jedis.Protocol;

/** One commit's cells, and the writes that add them to a shard. The sums are made here, so any semigroup works and Redis only sets. */
final class Deltas {
    /** Two batches are often live at once, around their edge. */
    private static final int RECENT_CELLS = 2;

    private static final int RECENT_BYTES = 256;
    private static final byte[] SCORE = {'0'};

    private final ShardKeys shard;
    private final Semigroup<?> semigroup;
    private final List<byte[]> keys = new ArrayList<>();
    private final ByteWriter block = new ByteWriter();

    Deltas(ShardKeys shard, Semigroup<?> semigroup, CellCursor cells) {
        this.shard = shard;
        this.semigroup = semigroup;
        byte[] key = null;
        while (cells.advance()) {
            if (key == null || cells.compareKey(key, 0, key.length) != 0) {
                key = cells.copyKey();
                keys.add(key);
            }
            cells.appendTo(block);
        }
    }

    boolean isEmpty() {
        return keys.isEmpty();
    }

    /** Asks for the recent fields of the keys. */
    List<Command> reads() {
        var reads = new BulkCommand(Protocol.Command.HMGET, shard.cells);
        keys.forEach(key -> reads.item().add(Fields.recent(key)));
        return reads.commands();
    }

    /** The writes, given the replies to {@link #reads}. It takes a round trip if cells must move to older fields. */
    List<Command> writes(Link link, List<?> replies, long firstKept) throws IOException {
        List<byte[]> stored = BulkCommand.joined(replies);
        var sets = new BulkCommand(Protocol.Command.HSET, shard.cells);
        var indexed = new BulkCommand(Protocol.Command.ZADD, shard.index);
        var movingKeys = new ArrayList<byte[]>();
        var moving = new ArrayList<byte[]>();
        var sums = new Sums(
                Fields.cells(keys, stored, firstKept), new BlockCursor(block.array(), 0, block.size()), firstKept);
        for (int i = 0; i < keys.size(); i++) {
            byte[] key = keys.get(i);
            sums.gather(key);
            if (sums.count == 0) {
                continue;
            }
            int start = sums.count > RECENT_CELLS && sums.startOfLast > RECENT_BYTES ? sums.startOfLast : 0;
            if (start > 0) {
                movingKeys.add(key);
                moving.add(Arrays.copyOf(sums.field.array(), start));
            }
            sets.item().add(Fields.recent(key)).add(Arrays.copyOfRange(sums.field.array(), start, sums.field.size()));
            // Not only a new key: a trim may be taking one that has no kept cell out of the index right now.
            if (Fields.startOfKept(stored.get(i), firstKept) == stored.get(i).length) {
                indexed.item().add(SCORE).add(key);
            }
        }
        if (!moving.isEmpty()) {
            moveToOlder(link, movingKeys, moving, firstKept, sets);
        }
        var writes = new ArrayList<>(sets.commands());
        writes.addAll(indexed.commands());
        return writes;
    }

    private void moveToOlder(Link link, List<byte[]> movingKeys, List<byte[]> moving, long firstKept, BulkCommand sets)
            throws IOException {
        var reads = new BulkCommand(Protocol.Command.HMGET, shard.cells);
        movingKeys.forEach(key -> reads.item().add(Fields.older(key)));
        List<byte[]> stored = BulkCommand.joined(link.ask(reads.commands()));
        var sums = new Sums(
                Fields.cells(movingKeys, stored, firstKept), Fields.cells(movingKeys, moving, firstKept), firstKept);
        for (byte[] key : movingKeys) {
            sums.gather(key);
            sets.item().add(Fields.older(key)).add(sums.field.toByteArray());
        }
    }

    /** Adds two series of cells, and lays out one key's field at a time. */
    private final class Sums {
        final ByteWriter field = new ByteWriter();
        int count;
        int startOfLast;
        private final CellCursor cells;
        private final long firstKept;
        private boolean hasCell;

        Sums(CellCursor left, CellCursor right, long firstKept) {
            this.cells = new TolerantFold(MergedCursor.of(List.of(left, right)), semigroup);
            this.firstKept = firstKept;
            this.hasCell = cells.advance();
        }

        void gather(byte[] key) {
            field.clear();
            count = 0;
            for (; hasCell && cells.compareKey(key, 0, key.length) == 0; hasCell = cells.advance()) {
                if (cells.tag() >= firstKept) {
                    count++;
                    startOfLast = field.size();
                    Fields.append(cells, field);
                }
            }
        }
    }
}
