package dev.tallybird.rocksdb;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.source.Position;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.SourcePartition;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;

/** One task's hold on some shards. Synchronized, as closing the database under a commit would crash the process. */
final class RocksDbLedger implements Ledger {
    private final SharedPrimary.Lease lease;
    private final Function<Primary, List<? extends Shard>> shards;

    RocksDbLedger(SharedPrimary.Lease lease, Function<Primary, List<? extends Shard>> shards) {
        this.lease = lease;
        this.shards = shards;
    }

    @Override
    public long token(int shard) {
        return shard(shard).token();
    }

    @Override
    public Checkpoint checkpoint(int shard) {
        return shard(shard).checkpoint();
    }

    @Override
    public OptionalLong commit(int shard, long token, Map<SourcePartition, Position> advanced, CellCursor cells)
            throws IOException {
        return commit(shard, token, advanced, cells, new byte[0]);
    }

    @Override
    public synchronized OptionalLong commit(
            int shard, long token, Map<SourcePartition, Position> advanced, CellCursor cells, byte[] entry)
            throws IOException {
        return shard(shard).commit(token, advanced, cells, entry);
    }

    @Override
    public synchronized void sync() throws IOException {
        Database database = lease.primary().database();
        database.syncTo(database.sequence());
    }

    @Override
    public synchronized void close() {
        lease.close();
    }

    private Shard shard(int number) {
        return shards.apply(lease.primary()).get(number);
    }
}
