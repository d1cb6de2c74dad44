package dev.tallybird.internal.table;

import dev.tallybird.algebra.Accumulator;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteWriter;

/** Shows some entries as cells, encoding each sum as it is reached. */
final class EntryCursor extends CellCursor {
    private static final int LOOK_AHEAD = 64;

    private final Entries entries;
    private final int[] order;
    private final Accumulator<?> accumulator;
    private final ByteWriter value = new ByteWriter();
    private final int width;
    private int next;

    @SuppressWarnings("UnusedVariable") // Keeps the JIT from dropping the loads that warm the cache.
    private int touched;

    EntryCursor(Entries entries, int[] order, Accumulator<?> accumulator) {
        this.entries = entries;
        this.order = order;
        this.accumulator = accumulator;
        // Asking an entry for its own width would wait for the very load that is meant to overlap.
        this.width = entries.meanWidth() * 3 / 2;
    }

    @Override
    public boolean advance() {
        if (next == order.length) {
            return false;
        }
        if (next % LOOK_AHEAD == 0) {
            warm();
        }
        int entry = order[next++];

        setKey(entries.array(), entry + Entries.KEY, entries.keyLength(entry));
        setTag(entries.tag(entry));
        int listedLength = entries.valueLength(entry);
        if (listedLength == Entries.RUNNING) {
            value.clear();
            accumulator.write(entries.state(entry), value);
            setValue(value.array(), 0, value.size());
        } else {
            setValue(entries.array(), entries.valueOffset(entry), listedLength);
        }
        return true;
    }

    private void warm() {
        int sum = 0;
        for (int i = next, end = Math.min(order.length, next + LOOK_AHEAD); i < end; i++) {
            sum += entries.touch(order[i], width);
        }
        for (int i = next, end = Math.min(order.length, next + LOOK_AHEAD); i < end; i++) {
            if (entries.valueLength(order[i]) == Entries.RUNNING) {
                sum += accumulator.touch(entries.state(order[i]));
            }
        }
        touched = sum;
    }
}
