package dev.tallybird.internal.table;

import dev.tallybird.algebra.Monoids;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteWriter;

/** Gathers cells that must not be added up, to give them back in order. No key may be a prefix of another. Owned by one thread. */
public final class CellList {
    // An array that doubles may be half empty, and the sort takes the rest.
    private static final int BYTES_PER_ENTRY_BYTE = 2;
    private static final int BYTES_PER_ENTRY = 24;

    private final Entries entries = new Entries();
    private final StagedKeys key = new StagedKeys();

    /** Where to write the next cell's key. */
    public ByteWriter nextKey() {
        key.clear();
        return key.bytes;
    }

    /** Adds a cell with the key just written and the value of {@code source}. */
    public void add(long tag, CellCursor source) {
        key.endKey(tag);
        entries.appendListed(key, 0, source.valueArray(), source.valueOffset(), source.valueLength());
    }

    /** The most memory that the list takes while it is sorted. */
    public long footprint() {
        return (long) BYTES_PER_ENTRY_BYTE * entries.usedBytes() + (long) BYTES_PER_ENTRY * entries.count();
    }

    /** A generous guess at the size of the cells as a block. */
    public long encodedBytes() {
        return entries.usedBytes() - 2L * Long.BYTES * entries.count();
    }

    /** Valid until the list changes. */
    public CellCursor sortedCells() {
        // Listed entries have no running sums, so any accumulator will do.
        return new EntryCursor(
                entries, EntrySorter.sort(entries).order(), Monoids.longSum().newAccumulator());
    }

    public void clear() {
        entries.clear();
    }
}
