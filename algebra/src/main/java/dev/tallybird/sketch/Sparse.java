package dev.tallybird.sketch;

import dev.tallybird.codec.ByteWriter;
import java.util.Arrays;

/** The exact form of a sketch: its 64-bit items in an open-addressing table, with their counts if those matter. */
final class Sparse extends Summary {
    enum Repeats {
        IGNORED,
        COUNTED
    }

    private static final int OVERHEAD_BYTES = 64;
    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    /** Marks a free slot. The item with these bits is kept apart. */
    private static final long FREE = 0;

    /** How many longs a slot takes: the item, and then perhaps its count. */
    private final int stride;

    private long[] slots;
    private int slotBits = 1;
    private int size;
    private long total;
    private long countOfFree;

    Sparse(Repeats repeats) {
        stride = repeats == Repeats.COUNTED ? 2 : 1;
        slots = new long[stride << slotBits];
        weigh();
    }

    private Sparse(Sparse original) {
        stride = original.stride;
        slots = original.slots.clone();
        slotBits = original.slotBits;
        size = original.size;
        total = original.total;
        countOfFree = original.countOfFree;
        weigh();
    }

    /** Adds occurrences of an item, and returns whether it is new. */
    boolean add(long item, long count) {
        if (isCounted()) {
            // No single count can overflow unless the total does.
            total = Math.addExact(total, count);
        }
        if (item == FREE) {
            boolean isNew = countOfFree == 0;
            countOfFree = isCounted() ? countOfFree + count : 1;
            size += isNew ? 1 : 0;
            return isNew;
        }
        int at = find(item);
        boolean isNew = slots[at] == FREE;
        if (isNew) {
            at = insert(item, at);
        }
        if (isCounted()) {
            slots[at + 1] += count;
        }
        return isNew;
    }

    /** How often an item occurs; at most 1 if repeats are ignored. */
    long count(long item) {
        if (item == FREE) {
            return countOfFree;
        }
        int at = find(item);
        if (slots[at] == FREE) {
            return 0;
        }
        return isCounted() ? slots[at + 1] : 1;
    }

    /** The number of distinct items. */
    int size() {
        return size;
    }

    /** The sum of the counts, where repeats are counted. */
    long total() {
        return total;
    }

    /** The items, in no particular order. */
    long[] items() {
        var items = new long[size];
        // If the item that looks like a free slot is present, the last element is left to be it.
        int next = 0;
        for (int at = 0; at < slots.length; at += stride) {
            if (slots[at] != FREE) {
                items[next++] = slots[at];
            }
        }
        return items;
    }

    long[] sortedItems() {
        long[] items = items();
        Arrays.sort(items);
        return items;
    }

    /** Makes the table large enough for so many items to fill at most half of it. */
    void reserve(int items) {
        if (2 * items <= 1 << slotBits) {
            return;
        }
        long[] old = slots;
        slotBits = Integer.SIZE - Integer.numberOfLeadingZeros(2 * items - 1);
        slots = new long[stride << slotBits];
        for (int from = 0; from < old.length; from += stride) {
            if (old[from] != FREE) {
                int to = find(old[from]);
                slots[to] = old[from];
                slots[to + stride - 1] = old[from + stride - 1];
            }
        }
        weigh();
    }

    @Override
    Sparse copy() {
        return new Sparse(this);
    }

    void write(ByteWriter out) {
        out.writeLong(size);
        for (long item : sortedItems()) {
            out.writeFixedLong(item);
            if (isCounted()) {
                out.writeLong(count(item));
            }
        }
    }

    private int insert(long item, int free) {
        long[] before = slots;
        reserve(++size);
        int at = slots == before ? free : find(item);
        slots[at] = item;
        return at;
    }

    /** Where the item is, or else where it belongs. */
    private int find(long item) {
        // Whole numbers as doubles differ only in their high bits, which a multiplication alone would hardly mix.
        int at = (int) (((item ^ (item >>> 32)) * SPREAD) >>> -slotBits) * stride;
        while (slots[at] != item && slots[at] != FREE) {
            at = (at + stride) & (slots.length - 1);
        }
        return at;
    }

    private boolean isCounted() {
        return stride == 2;
    }

    private void weigh() {
        heapBytes = OVERHEAD_BYTES + (long) Long.BYTES * slots.length;
    }
}
