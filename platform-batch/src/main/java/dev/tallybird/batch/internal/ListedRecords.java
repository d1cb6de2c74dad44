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
    private final CellList list;
    private final Lineage lineage;
    private final BlockShuffle shuffle;

    ListedRecords(Task task, int destination, int tableCount) {
        this.list = new CellList(task.limits(tableCount, 0).bytes());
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
        key.writeFixedLong(record.tag() ^ Long.MIN_VALUE);
        lineage.writeChild(key);
        if (list.add(record.keyLength(), record)) {
            flush();
        }
    }

    void flush() {
        shuffle.send(list);
        list.clear();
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
            int timeAt = listed.keyOffset() + keyLength;
            setKey(listed.keyArray(), listed.keyOffset(), keyLength);
            setTag(reader.reset(listed.keyArray(), timeAt, Long.BYTES).readFixedLong() ^ Long.MIN_VALUE);
            setValue(listed.valueArray(), listed.valueOffset(), listed.valueLength());
            lineage.inherit(listed.keyArray(), timeAt + Long.BYTES, listed.keyLength() - keyLength - Long.BYTES);
            return true;
        }
    }
}
