package dev.tallybird.storm.internal.protocol;

import dev.tallybird.StoreSchema;
import dev.tallybird.cell.BlockCursor;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.internal.table.CellTable;
import dev.tallybird.internal.table.TableLimits;

/** What a summer has gathered for one shard since its last commit. */
public interface ShardCache {
    void add(byte[] block);

    boolean isFull();

    /** The cells to commit. */
    CellCursor cells();

    void clear();

    /** A cache that sums by key and batch. */
    static ShardCache summing(StoreSchema<?, ?> schema, TableLimits limits) {
        return new Summing(new CellTable<>(schema, limits), limits.bytes());
    }

    /** A cache that keeps records as they come. */
    static ShardCache listing(long maxBytes) {
        return new Listing(maxBytes);
    }

    /** Its blocks stay in memory until they are acknowledged, so they count towards its bound too. */
    final class Summing implements ShardCache {
        private final CellTable<?, ?> table;
        private final long maxBlockBytes;
        private long blockBytes;

        private Summing(CellTable<?, ?> table, long maxBlockBytes) {
            this.table = table;
            this.maxBlockBytes = maxBlockBytes;
        }

        @Override
        public void add(byte[] block) {
            table.addBlock(block);
            blockBytes += block.length;
        }

        @Override
        public boolean isFull() {
            return table.isFull() || blockBytes >= maxBlockBytes;
        }

        @Override
        public CellCursor cells() {
            return table.sortedCells();
        }

        @Override
        public void clear() {
            table.clear();
            blockBytes = 0;
        }
    }

    /** One block that grows. */
    final class Listing implements ShardCache {
        private final ByteWriter block = new ByteWriter();
        private final long maxBytes;

        private Listing(long maxBytes) {
            this.maxBytes = maxBytes;
        }

        @Override
        public void add(byte[] cells) {
            block.writeBytes(cells);
        }

        @Override
        public boolean isFull() {
            return 2L * block.size() >= maxBytes;
        }

        @Override
        public CellCursor cells() {
            return new BlockCursor(block.array(), 0, block.size());
        }

        @Override
        public void clear() {
            block.clear();
        }
    }
}
