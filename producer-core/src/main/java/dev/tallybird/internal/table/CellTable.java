package dev.tallybird.internal.table;

import dev.tallybird.StoreSchema;
import dev.tallybird.SumException;
import dev.tallybird.algebra.Accumulator;
import dev.tallybird.cell.BlockCursor;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.FoldedCursor;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;

/**
 * Sums values by encoded key and tag, in the order that they are added. Owned by one thread.
 *
 * <p>When keys hardly repeat, looking them up is wasted, so the table steps aside and only lists what it is given. A key
 * that cannot be encoded leaves it as it was. After a semigroup's failure, a {@link SumException}, only {@link #clear} may be called.
 */
public final class CellTable<K, V> {
    // An array that doubles may be half empty; the index and the sort take the rest.
    private static final int BYTES_PER_ENTRY_BYTE = 2;
    private static final int BYTES_PER_ENTRY = 48;
    private static final int ADDITIONS_TO_JUDGE_A_FILL = 1 << 12;
    private static final int ADDITIONS_TO_JUDGE_MIDWAY = 1 << 18;
    private static final int FILLS_TO_STAND_ASIDE = 8;
    private static final int MAX_STAGED_BYTES = 1 << 20;
    private static final int WORTH_SETTLING = StagedKeys.CAPACITY / 2;

    private final StoreSchema<K, V> schema;
    private final Codec<K> keyCodec;
    private final Codec<V> valueCodec;
    private final Accumulator<V> accumulator;
    private final TableLimits limits;
    private final Entries entries = new Entries();
    private final EntryIndex index = new EntryIndex(entries);
    private final StagedKeys keys = new StagedKeys();
    private final int[] found = new int[StagedKeys.CAPACITY];
    private final ByteReader reader = new ByteReader();
    private final ByteWriter encodedValue = new ByteWriter();
    private Object[] values = new Object[StagedKeys.CAPACITY];

    private int stageLimit;
    private long additions;
    private int fillsAside;

    @SuppressWarnings("UnusedVariable") // Keeps the JIT from dropping the loads that warm the cache.
    private int touched;

    public CellTable(StoreSchema<K, V> schema, TableLimits limits) {
        this.schema = schema;
        this.keyCodec = schema.keyCodec();
        this.valueCodec = schema.semigroup().codec();
        this.accumulator = schema.semigroup().newAccumulator();
        this.limits = limits;
        resetStage();
    }

    /** Adds a value, and returns whether the table is now full. */
    public boolean add(K key, long tag, V value) {

        values[keys.count] = value;
        try {
            keyCodec.write(key, keys.bytes);
            keys.endKey(tag);
        } catch (RuntimeException e) {
            keys.abandonKey();
            throw e;
        }
        if (keys.count < stageLimit && keys.bytes.size() < MAX_STAGED_BYTES) {
            return false;
        }
        absorbValues();
        return isFull();
    }

    /**
     * Sums what has been added, if enough has gathered, and returns whether the table is now full. {@link #add} would do so later
     * by itself. Calling this between events keeps that work out of the operators' compiled code, which then stays small enough
     * for the JIT to compile at once, and to inline whole.
     */
    public boolean settle() {
        if (keys.count < WORTH_SETTLING) {
            return false;
        }
        absorbValues();
        return isFull();
    }

    /** Adds every cell of a block, however full that makes the table. */
    public void addBlock(byte[] block) {
        absorbValues();
        var offsets = new int[StagedKeys.CAPACITY];
        var lengths = new int[StagedKeys.CAPACITY];
        var cells = new BlockCursor(block);
        while (stageCells(cells, offsets, lengths)) {
            absorbEncoded(block, offsets, lengths);
        }
    }

    public boolean isFull() {
        long bytes = (long) BYTES_PER_ENTRY_BYTE * entries.usedBytes() + (long) BYTES_PER_ENTRY * entries.count();
        return entries.count() >= limits.keys() || bytes + accumulator.footprint() >= limits.bytes();
    }

    /** A generous guess at the size of the cells as a block. */
    public long encodedBytes() {
        // An entry's header and padding outweigh a cell's lengths, tag and small value by about a word.
        return entries.usedBytes() - (long) Long.BYTES * entries.count() + accumulator.footprint() / 4;
    }

    /** The cells, in the order in which they began. A key and tag may have several. Valid until the table changes. */
    public CellCursor cells() {
        absorbValues();
        return new EntryCursor(entries, entries.list(), accumulator);
    }

    /** The cells in order, one for each key and tag. Valid until the table changes. */
    public CellCursor sortedCells() {
        absorbValues();
        EntrySorter.Sorted sorted = EntrySorter.sort(entries);
        var cells = new EntryCursor(entries, sorted.order(), accumulator);
        return sorted.hasEquals() ? FoldedCursor.byKeyAndTag(cells, schema) : cells;
    }

    public void clear() {
        if (fillsAside > 0) {
            fillsAside--;
        } else if (additions >= ADDITIONS_TO_JUDGE_A_FILL && repeatsAreBelowOneIn(8)) {
            fillsAside = FILLS_TO_STAND_ASIDE;
        }
        entries.clear();
        index.clear();
        accumulator.clear();
        additions = 0;
        resetStage();
    }

    private boolean stageCells(CellCursor cells, int[] offsets, int[] lengths) {
        while (keys.count < StagedKeys.CAPACITY && cells.advance()) {
            offsets[keys.count] = cells.valueOffset();
            lengths[keys.count] = cells.valueLength();
            keys.bytes.writeBytes(cells.keyArray(), cells.keyOffset(), cells.keyLength());
            keys.endKey(cells.tag());
        }
        return keys.count > 0;
    }

    private void absorbValues() {
        if (keys.count == 0) {
            return;
        }
        if (standsAside()) {
            listValues();
        } else {
            locate();
            sumValues();
        }
        // A fresh array drops the values, and stays in the young generation, where stores into it are cheap.
        values = new Object[values.length];
        resetStage();
    }

    private void locate() {
        int firstNew = entries.usedBytes();
        index.locate(keys, found);
        if (accumulator.footprint() > 0) {
            int sum = 0;
            for (int i = 0; i < keys.count; i++) {
                if (found[i] > 0 && found[i] < firstNew) {
                    sum += accumulator.touch(entries.state(found[i]));
                }
            }
            touched = sum;
        }
    }

    private void sumValues() {
        for (int i = 0; i < keys.count; i++) {
            int entry = Math.abs(found[i]);
            try {
                entries.setState(
                        entry,
                        found[i] < 0 ? accumulator.start(staged(i)) : accumulator.add(entries.state(entry), staged(i)));
            } catch (RuntimeException e) {
                throw new SumException(schema, entries.copyKey(entry), e);
            }
        }
    }

    private void listValues() {
        for (int i = 0; i < keys.count; i++) {
            encodedValue.clear();
            try {
                valueCodec.write(staged(i), encodedValue);
            } catch (RuntimeException e) {
                throw new SumException(schema, keys.copyKey(i), e);
            }
            entries.appendListed(keys, i, encodedValue.array(), 0, encodedValue.size());
        }
    }

    @SuppressWarnings("unchecked") // Only add stores into values.
    private V staged(int position) {
        return (V) values[position];
    }

    private void absorbEncoded(byte[] block, int[] offsets, int[] lengths) {
        if (standsAside()) {
            for (int i = 0; i < keys.count; i++) {
                entries.appendListed(keys, i, block, offsets[i], lengths[i]);
            }
        } else {
            locate();
            sumEncoded(block, offsets, lengths);
        }
        resetStage();
    }

    private void sumEncoded(byte[] block, int[] offsets, int[] lengths) {
        for (int i = 0; i < keys.count; i++) {
            ByteReader value = reader.reset(block, offsets[i], lengths[i]);
            int entry = Math.abs(found[i]);
            try {
                entries.setState(
                        entry,
                        found[i] < 0
                                ? accumulator.startEncoded(value)
                                : accumulator.addEncoded(entries.state(entry), value));
            } catch (RuntimeException e) {
                throw new SumException(schema, entries.copyKey(entry), e);
            }
        }
    }

    /** Counts the staged keys in, and says whether to list them instead of looking them up. */
    private boolean standsAside() {
        if (fillsAside == 0 && additions >= ADDITIONS_TO_JUDGE_MIDWAY && repeatsAreBelowOneIn(32)) {
            fillsAside = 1;
        }
        additions += keys.count;
        return fillsAside > 0;
    }

    private boolean repeatsAreBelowOneIn(int ratio) {
        return (additions - entries.count()) * ratio < additions;
    }

    private void resetStage() {
        keys.clear();
        stageLimit = Math.min(StagedKeys.CAPACITY, limits.keys() - entries.count());
    }
}
