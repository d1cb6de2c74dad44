package dev.tallybird.jdbc;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteReader;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows rows as cells: the values that each has set aside, and then its sum. */
abstract class RowCursor extends CellCursor {
    private final ByteReader earlier = new ByteReader();
    private @Nullable Row row;

    static CellCursor over(List<Row> inOrder) {
        Iterator<Row> rows = inOrder.iterator();
        return new RowCursor() {
            @Override
            @Nullable
            Row nextRow() {
                return rows.hasNext() ? rows.next() : null;
            }
        };
    }

    /** Returns null at the end, and from then on. */
    abstract @Nullable Row nextRow();

    @Override
    public final boolean advance() {
        if (row == null) {
            row = nextRow();
            if (row == null) {
                return false;
            }
            setKey(row.key(), 0, row.key().length);
            setTag(row.batch());
            earlier.reset(row.earlier(), 0, row.earlier().length);
        }
        if (earlier.remaining() > 0) {
            int length = earlier.readCount();
            setValue(row.earlier(), earlier.skip(length), length);
        } else {
            setValue(row.value(), 0, row.value().length);
            row = null;
        }
        return true;
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Row(byte[] key, long batch, byte[] earlier, byte[] value) {}
}
