package dev.tallybird.jdbc;

import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Semigroup;
import dev.tallybird.cell.BlockCursor;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.TolerantFold;
import dev.tallybird.cell.WrittenCell;
import dev.tallybird.codec.ByteWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** The cells of one commit, as the columns of the rows that they become. */
final class Deltas {
    private final List<Row> rows = new ArrayList<>();

    Deltas(CellCursor cells) {
        while (cells.advance()) {
            StoreSchema.requireKeyFits(cells.keyLength());
            rows.add(new Row(StoredKey.of(cells.copyKey()), cells.tag(), valueOf(cells)));
        }
    }

    boolean isEmpty() {
        return rows.isEmpty();
    }

    byte[][] heads() {
        return column(row -> row.key.head());
    }

    byte[][] digests() {
        return column(row -> row.key.digest());
    }

    /** A row that exists keeps its tail, so that is not sent again. */
    byte[][] tails() {
        return column(row -> row.exists ? StoredKey.NOTHING : row.key.tail());
    }

    long[] batches() {
        return rows.stream().mapToLong(row -> row.batch).toArray();
    }

    /** For each row, nothing, or a stored value that its delta could not be added to, after its length. */
    byte[][] setAside() {
        return column(row -> row.setAside);
    }

    byte[][] values() {
        return column(row -> row.value);
    }

    boolean[] existing() {
        var existing = new boolean[rows.size()];
        for (int i = 0; i < existing.length; i++) {
            existing[i] = rows.get(i).exists;
        }
        return existing;
    }

    /** Adds each delta on the right of the value that its row holds. A row has at most one. */
    void addTo(List<Stored> stored, Semigroup<?> semigroup) {
        // Tagged with its row's index, each pair folds into one cell, or stays two if the semigroup fails.
        var pairs = new ByteWriter();
        var cell = new WrittenCell();
        for (Stored old : stored) {
            for (byte[] value : List.of(old.value(), rows.get(old.index()).value)) {
                cell.begin();
                cell.value.writeBytes(value);
                cell.finish(old.index()).appendTo(pairs);
            }
        }
        for (var sums = new TolerantFold(new BlockCursor(pairs.array(), 0, pairs.size()), semigroup);
                sums.advance(); ) {
            Row row = rows.get((int) sums.tag());
            if (row.exists) {
                var aside = new ByteWriter();
                aside.writeLong(row.value.length);
                aside.writeBytes(row.value);
                row.setAside = aside.toByteArray();
            }
            row.exists = true;
            row.value = valueOf(sums);
        }
    }

    private byte[][] column(Function<Row, byte[]> field) {
        return rows.stream().map(field).toArray(byte[][]::new);
    }

    private static byte[] valueOf(CellCursor cell) {
        return Arrays.copyOfRange(cell.valueArray(), cell.valueOffset(), cell.valueOffset() + cell.valueLength());
    }

    /** What the store holds for the delta at an index. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Stored(int index, byte[] value) {}

    private static final class Row {
        final StoredKey key;
        final long batch;
        byte[] value;
        byte[] setAside = StoredKey.NOTHING;
        boolean exists;

        Row(StoredKey key, long batch, byte[] value) {
            this.key = key;
            this.batch = batch;
            this.value = value;
        }
    }
}
