package dev.tallybird.storm.internal.protocol;

import dev.tallybird.StoreSchema;
import dev.tallybird.cell.BlockCursor;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.internal.table.CellTable;
import dev.tallybird.internal.table.TableLimits;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** What a summer has gathered for one shard since its last commit. */
public interface ShardCache {
    /**
     * Takes the blocks of one chunk, and returns what that added to the user's counters. If it throws, only {@link #clear} may follow.
     */
    Map<String, Long> add(List<byte[]> blocks, List<String> skips) throws IOException;

    /** Whether {@link #add} reads the shard's values, which must then be those of the summer's token. */
    default boolean readsValues() {
        return false;
    }

    boolean isFull();

    /** The cells to commit. */
    CellCursor cells();

    /** What the commit appends to the shard's outbox. */
    default byte[] entry() {
        return new byte[0];
    }

    /** Says that all that was gathered is now in the store. */
    default void committed() {
        clear();
    }

    /** Forgets everything, since the store may have changed. */
    void clear();

    /** A cache that sums by key and batch. */
    static ShardCache summing(StoreSchema<?, ?> schema, TableLimits limits) {
        return new Summing(new CellTable<>(schema, limits), limits.bytes());
    }

    /** A cache that keeps records as they come. */
    static ShardCache listing(long maxBytes) {
        return new Listing(maxBytes);
    }

    /** A cache that passes its cells on to the outbox as they come. */
    static ShardCache queueing(Address address, long maxBytes) {
        return new Queueing(address, maxBytes);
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
        public Map<String, Long> add(List<byte[]> blocks, List<String> skips) {
            for (byte[] block : blocks) {
                table.addBlock(block);
                blockBytes += block.length;
            }
            return Map.of();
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

    /** One parcel that grows. */
    final class Queueing implements ShardCache {
        private final Parcels parcels = new Parcels();
        private final Address address;
        private final long maxBytes;

        private Queueing(Address address, long maxBytes) {
            this.address = address;
            this.maxBytes = maxBytes;
        }

        @Override
        public Map<String, Long> add(List<byte[]> blocks, List<String> skips) {
            blocks.forEach(parcels.blockFor(address)::writeBytes);
            return Map.of();
        }

        @Override
        public boolean isFull() {
            return parcels.fill(maxBytes);
        }

        @Override
        public CellCursor cells() {
            return CellCursor.empty();
        }

        @Override
        public byte[] entry() {
            return parcels.toEntry();
        }

        @Override
        public void clear() {
            parcels.clear();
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
        public Map<String, Long> add(List<byte[]> blocks, List<String> skips) {
            blocks.forEach(block::writeBytes);
            return Map.of();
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
