package dev.tallybird.cell;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Merges runs of cells, each in order, into one. Of two cells with the same key and tag, the lower rank comes first. */
public final class MergedCursor extends CellCursor {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private final List<? extends CellCursor> owned;
    private final Iterator<Run> waiting;
    private Head[] heap = new Head[8];
    private int size;
    private boolean started;
    private @Nullable Head lastAdmitted;

    private MergedCursor(List<? extends CellCursor> owned, Iterator<Run> waiting) {
        this.owned = owned;
        this.waiting = waiting;
    }

    /** Merges {@code runs}, given oldest first. Closing the result closes them. */
    public static CellCursor of(List<? extends CellCursor> runs) {
        return runs.size() == 1 ? runs.get(0) : new MergedCursor(runs, Collections.emptyIterator());
    }

    /**
     * Merges runs that arrive in the order of their first cells, then of their ranks. A run is taken only when the
     * merge reaches it, so memory follows how many overlap and not how many there are.
     */
    public static CellCursor ofAscending(Iterator<Run> runs) {
        return new MergedCursor(List.of(), runs);
    }

    @Override
    public boolean advance() {
        if (!started) {
            start();
        } else if (size > 0) {
            if (!heap[0].advance()) {
                heap[0] = heap[--size];
            }
            siftDown();
        }
        if (size == 0) {
            return false;
        }
        Head least = heap[0];
        if (least == lastAdmitted) {
            admitNext();
        }
        setCell(least.cells);
        return true;
    }

    @Override
    public void close() {
        owned.forEach(CellCursor::close);
    }

    private void start() {
        started = true;
        for (int rank = 0; rank < owned.size(); rank++) {
            admit(new Head(owned.get(rank), rank));
        }
        admitNext();
    }

    private void admitNext() {
        lastAdmitted = null;
        while (lastAdmitted == null && waiting.hasNext()) {
            Run run = waiting.next();
            var head = new Head(run.cells(), run.rank());
            if (admit(head)) {
                lastAdmitted = head;
            }
        }
    }

    private boolean admit(Head head) {
        if (!head.advance()) {
            return false;
        }
        if (size == heap.length) {
            heap = Arrays.copyOf(heap, 2 * size);
        }
        int place = size++;
        for (; place > 0 && head.precedes(heap[(place - 1) / 2]); place = (place - 1) / 2) {
            heap[place] = heap[(place - 1) / 2];
        }
        heap[place] = head;
        return true;
    }

    private void siftDown() {
        Head sinking = heap[0];
        int place = 0;
        for (int child = 1; child < size; child = 2 * place + 1) {
            if (child + 1 < size && heap[child + 1].precedes(heap[child])) {
                child++;
            }
            if (!heap[child].precedes(sinking)) {
                break;
            }
            heap[place] = heap[child];
            heap[child] = sinking;
            place = child;
        }
    }

    /** Cells in order, and their place among other runs' equal cells. */
    public record Run(CellCursor cells, long rank) {}

    private static final class Head {
        final CellCursor cells;
        final long rank;
        // The key's first eight bytes, which settle most comparisons.
        long prefix;

        Head(CellCursor cells, long rank) {
            this.cells = cells;
            this.rank = rank;
        }

        boolean advance() {
            if (!cells.advance()) {
                return false;
            }
            byte[] array = cells.keyArray();
            int offset = cells.keyOffset();
            int length = Math.min(cells.keyLength(), Long.BYTES);
            long word = offset + Long.BYTES <= array.length
                    ? (long) LONGS.get(array, offset)
                    : (long) LONGS.get(Arrays.copyOfRange(array, offset, offset + Long.BYTES), 0);
            prefix = (length == Long.BYTES ? word : word & ~(-1L >>> (8 * length))) ^ Long.MIN_VALUE;
            return true;
        }

        boolean precedes(Head other) {
            if (prefix != other.prefix) {
                return prefix < other.prefix;
            }
            CellCursor theirs = other.cells;
            int order = cells.keyLength() <= Long.BYTES && cells.keyLength() == theirs.keyLength()
                    ? 0
                    : cells.compareKey(theirs.keyArray(), theirs.keyOffset(), theirs.keyLength());
            if (order != 0) {
                return order < 0;
            }
            return cells.tag() != theirs.tag() ? cells.tag() < theirs.tag() : rank < other.rank;
        }
    }
}
