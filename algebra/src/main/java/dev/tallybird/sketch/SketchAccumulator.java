package dev.tallybird.sketch;

import dev.tallybird.algebra.Accumulator;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import java.util.Arrays;

/** Sums sketches in place. A state is an index; a sum stays the immutable sketch that began it until a second one comes. */
final class SketchAccumulator<S extends Sketch> implements Accumulator<S> {
    private static final int FIRST_CAPACITY = 16;

    /** Two references, in arrays that may be half empty. */
    private static final int BYTES_PER_SUM = 16;

    private static final int QUEUE_LENGTH = 63;
    private static final int QUEUE_BYTES = Long.BYTES * (QUEUE_LENGTH + 3);

    private final Kind<?, S, ?> kind;

    /** The last instance found equal to {@link #kind}. In a job it is a copy, made when the functions were carried. */
    private Kind<?, ?, ?> checkedKind;

    /** Each is a {@link Sketch} or a {@link Summary}. */
    private Object[] sums = new Object[FIRST_CAPACITY];

    /**
     * For a {@link Dense} sum that is given single items: how many are waiting, and then those items. Each would miss the cache
     * somewhere in the sketch, and when they are added together their misses overlap.
     */
    private long[][] queues = new long[FIRST_CAPACITY][];

    private int count;
    private long footprint;

    SketchAccumulator(Kind<?, S, ?> kind) {
        this.kind = kind;
        this.checkedKind = kind;
    }

    @Override
    public long start(S value) {
        check(value);
        return append(value, kind.heapBytes(value));
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Only spares the comparison of ids.
    public long add(long state, S newer) {
        // The commonest case stands alone, so that it is small enough for the JIT to inline.
        long[] queue = queues[(int) state];
        if (queue != null && newer.kind == checkedKind && newer.summary == null) {
            int length = (int) ++queue[0];
            queue[length] = newer.item;
            if (length == QUEUE_LENGTH) {
                drain(state);
            }
        } else {
            addAny(state, newer);
        }
        return state;
    }

    @Override
    public long startEncoded(ByteReader value) {
        Summary sum = kind.addEncoded(kind.empty(), value);
        return append(sum, sum.heapBytes);
    }

    @Override
    public long addEncoded(long state, ByteReader newer) {
        Summary sum = summary(state);
        long bytesBefore = sum.heapBytes;
        replace(state, sum, bytesBefore, kind.addEncoded(sum, newer));
        return state;
    }

    @Override
    public void write(long state, ByteWriter out) {
        drain(state);
        Object sum = sums[(int) state];
        kind.writeSummary(sum instanceof Sketch sketch ? sketch.view() : (Summary) sum, out);
    }

    @Override
    @SuppressWarnings("unchecked") // Only start stores a sketch.
    public S get(long state) {
        drain(state);
        Object held = sums[(int) state];
        return held instanceof Summary sum ? kind.wrap(sum.copy()) : (S) held;
    }

    @Override
    public int touch(long state) {
        long[] queue = queues[(int) state];
        if (queue != null) {
            return (int) queue[0];
        }
        return sums[(int) state] instanceof Summary sum ? (int) sum.heapBytes : 0;
    }

    @Override
    public long footprint() {
        return footprint;
    }

    @Override
    public void clear() {
        sums = new Object[FIRST_CAPACITY];
        queues = new long[FIRST_CAPACITY][];
        count = 0;
        footprint = 0;
    }

    @SuppressWarnings("ReferenceEquality") // Only spares the comparison of ids.
    private void check(S value) {
        if (value.kind != checkedKind) {
            kind.requireSame(value.kind);
            checkedKind = value.kind;
        }
    }

    private void addAny(long state, S newer) {
        check(newer);
        Summary sum = summary(state);
        long bytesBefore = sum.heapBytes;
        replace(state, sum, bytesBefore, kind.add(sum, newer));
        if (sum instanceof Dense && newer.summary == null && queues[(int) state] == null) {
            queues[(int) state] = new long[1 + QUEUE_LENGTH];
            footprint += QUEUE_BYTES;
        }
    }

    /** Adds the waiting items. Only reading needs this, as the order of additions does not matter to a dense sum. */
    private void drain(long state) {
        long[] queue = queues[(int) state];
        if (queue == null) {
            return;
        }
        var dense = (Dense) sums[(int) state];
        long bytesBefore = dense.heapBytes;
        int length = (int) queue[0];
        queue[0] = 0;
        for (int i = 1; i <= length; i++) {
            dense.add(queue[i], 1);
        }
        footprint += dense.heapBytes - bytesBefore;
    }

    private long append(Object sum, long heapBytes) {
        if (count == sums.length) {
            sums = Arrays.copyOf(sums, 2 * count);
            queues = Arrays.copyOf(queues, 2 * count);
        }
        sums[count] = sum;
        footprint += BYTES_PER_SUM + heapBytes;
        return count++;
    }

    private Summary summary(long state) {
        Object held = sums[(int) state];
        return held instanceof Summary sum ? sum : makeMutable(state, (Sketch) held);
    }

    private Summary makeMutable(long state, Sketch first) {
        Summary sum = kind.copyOf(first);
        sums[(int) state] = sum;
        footprint += sum.heapBytes - kind.heapBytes(first);
        return sum;
    }

    private void replace(long state, Summary before, long bytesBefore, Summary after) {
        if (after != before || after.heapBytes != bytesBefore) {
            sums[(int) state] = after;
            footprint += after.heapBytes - bytesBefore;
        }
    }
}
