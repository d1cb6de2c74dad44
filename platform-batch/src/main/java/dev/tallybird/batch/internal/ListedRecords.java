package dev.tallybird.batch.internal;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.KeyRouting;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.internal.table.CellList;

/**
 * Gathers records that cross a shuffle one by one. Each travels under its key, its time and its lineage, so that a reducer gets a
 * key's records in order however many there are. The tag is the length of the record's own key.
 */
final class ListedRecords {
    // Nothing is added up here, so a long run saves nothing, while a short one is sorted in the cache and reuses its
    // memory.
    // But a reducer holds a block of each run: so runs lengthen as they multiply, and start short only where mappers
    // are few.
    private static final long FIRST_LOCAL_RUN_BYTES = 32 << 20;
    private static final int RUNS_OF_EACH_LENGTH = 32;

    private final CellList list = new CellList();
    private final long maxBytes;
    private final Lineage lineage;
    private final BlockShuffle shuffle;
    private long runBytes;
    private int runs;

    ListedRecords(Task task, int destination, int tableCount) {
        this.maxBytes = task.limits(tableCount, 0).bytes();
        this.runBytes = LocalRunner.isChosenBy(task.context.getConfiguration())
                ? Math.min(maxBytes, FIRST_LOCAL_RUN_BYTES)
                : maxBytes;
        this.lineage = task.lineage;
        this.shuffle = task.shuffleTo(destination);
    }

    /** Records with no key are dealt by their lineage. */
    static int placeOf(CellCursor listed, int parts) {
        return KeyRouting.placeOf(
                listed.keyArray(),
                listed.keyOffset(),
                listed.tag() == 0 ? listed.keyLength() : (int) listed.tag(),
                parts);
    }

    /** Takes a cell whose tag is its time. */
    void add(CellCursor record) {
        ByteWriter key = list.nextKey();
        key.writeBytes(record.keyArray(), record.keyOffset(), record.keyLength());
        key.writeLong(record.tag());
        lineage.writeChild(key);
        list.add(record.keyLength(), record);
        if (list.footprint() >= runBytes) {
            flush();
        }
    }

    void flush() {
        shuffle.send(list);
        list.clear();
        if (++runs % RUNS_OF_EACH_LENGTH == 0) {
            runBytes = Math.min(maxBytes, 2 * runBytes);
        }
    }

    /** Shows the records as they were added, and follows their lineages. */
    static final class Cursor extends CellCursor {
        private final CellCursor listed;
        private final Lineage lineage;
        private final ByteReader reader = new ByteReader();

        Cursor(CellCursor listed, Lineage lineage) {
            this.listed = listed;
            this.lineage = lineage;
        }

        @Override
        public boolean advance() {
            if (!listed.advance()) {
                return false;
            }
            int keyLength = (int) listed.tag();
            setKey(listed.keyArray(), listed.keyOffset(), keyLength);
            setTag(reader.reset(listed.keyArray(), listed.keyOffset() + keyLength, listed.keyLength() - keyLength)
                    .readLong());
            setValue(listed.valueArray(), listed.valueOffset(), listed.valueLength());
            int lineageLength = reader.remaining();
            lineage.inherit(listed.keyArray(), reader.skip(lineageLength), lineageLength);
            return true;
        }
    }
}
