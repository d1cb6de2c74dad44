package dev.tallybird.bench.loop;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * An open-addressing table in one array. A slot is a tag and the sums. The tag holds a number or a key of up to
 * seven bytes itself; for a longer key it holds the hash and a place in the arena.
 */
final class FlatTable {
    private static final long MIXER = 0x9E3779B97F4A7C15L;
    private static final int KIND_SHIFT = 56;
    private static final long NUMBER_KIND = 8;
    private static final int STAGE = 256;

    private final boolean traffic;
    private final int stride;
    private final long[] stagedTags = new long[STAGE];
    private final long[] stagedValues = new long[STAGE];
    private int staged;
    private int bits = 12;
    private int size;
    private long[] slots;
    private ByteBuffer arena = ByteBuffer.allocate(1 << 16);

    /** Keeps the loads that warm the cache from being optimised away. */
    long touched;

    /** A traffic table keeps the count, sum and maximum of each key's values; any other keeps the sum. */
    FlatTable(boolean traffic) {
        this.traffic = traffic;
        stride = traffic ? 4 : 2;
        slots = new long[stride << bits];
    }

    void add(long key, long value) {
        stage(NUMBER_KIND << KIND_SHIFT | key, value);
    }

    void add(byte[] bytes, int start, int length, long value) {
        if (length < Long.BYTES) {
            long key = Cursor.word(bytes, start) & ((1L << (Byte.SIZE * length)) - 1);
            stage((long) length << KIND_SHIFT | key, value);
            return;
        }
        long hash = Cursor.word(bytes, start + length - Long.BYTES);
        for (int at = 0; at + Long.BYTES < length; at += Long.BYTES) {
            hash = Long.rotateLeft(hash * MIXER, 29) ^ Cursor.word(bytes, start + at);
        }
        long tag = (hash * MIXER | Long.MIN_VALUE) & -1L << Integer.SIZE;
        int slot = find(tag, bytes, start, length);
        if (slots[slot] == 0) {
            if (arena.remaining() < Integer.BYTES + length) {
                arena = ByteBuffer.allocate(2 * arena.capacity()).put(arena.flip());
            }
            tag |= arena.position();
            arena.putInt(length).put(bytes, start, length);
        }
        update(slot, tag, value);
    }

    /** Applies the staged pairs, touching all their slots first so that the cache misses overlap. */
    FlatTable flush() {
        long sum = 0;
        for (int index = 0; index < staged; index++) {
            sum += slots[home(stagedTags[index])];
        }
        touched += sum;
        for (int index = 0; index < staged; index++) {
            update(find(stagedTags[index]), stagedTags[index], stagedValues[index]);
        }
        staged = 0;
        return this;
    }

    /** Writes one half of the sum of two tables, changing neither. */
    void writeUnion(FlatTable other, int half, RowBuffer out) throws IOException {
        for (int slot = slots.length / 2 * half; slot < slots.length / 2 * (half + 1); slot += stride) {
            if (slots[slot] != 0) {
                write(slot, other, other.findKeyOf(this, slot), out);
            }
        }
        for (int slot = other.slots.length / 2 * half; slot < other.slots.length / 2 * (half + 1); slot += stride) {
            if (other.slots[slot] != 0) {
                int own = findKeyOf(other, slot);
                if (slots[own] == 0) {
                    other.write(slot, this, own, out);
                }
            }
        }
    }

    private void write(int slot, FlatTable other, int otherSlot, RowBuffer out) throws IOException {
        long tag = slots[slot];
        if (tag < 0) {
            out.bytes(arena.array(), (int) tag + Integer.BYTES, arena.getInt((int) tag));
        } else if (tag >>> KIND_SHIFT == NUMBER_KIND) {
            out.number(tag ^ NUMBER_KIND << KIND_SHIFT);
        } else {
            out.packed(tag, (int) (tag >>> KIND_SHIFT));
        }
        if (traffic) {
            out.column(slots[slot + 2] + other.slots[otherSlot + 2]);
        }
        out.column(slots[slot + 1] + other.slots[otherSlot + 1]);
        if (traffic) {
            out.column(Math.max(slots[slot + 3], other.slots[otherSlot + 3]));
        }
        out.endRow();
    }

    private void stage(long tag, long value) {
        stagedTags[staged] = tag;
        stagedValues[staged] = value;
        if (++staged == STAGE) {
            flush();
        }
    }

    private void update(int slot, long tag, long value) {
        slots[slot + 1] += value;
        if (traffic) {
            slots[slot + 2]++;
            slots[slot + 3] = Math.max(slots[slot + 3], value);
        }
        if (slots[slot] == 0) {
            slots[slot] = tag;
            if (++size > 1 << (bits - 1)) {
                grow();
            }
        }
    }

    private void grow() {
        long[] old = slots;
        slots = new long[stride << ++bits];
        for (int slot = 0; slot < old.length; slot += stride) {
            if (old[slot] != 0) {
                System.arraycopy(old, slot, slots, find(old[slot]), stride);
            }
        }
    }

    private int home(long tag) {
        long hash = tag < 0 ? tag << 1 : (tag ^ tag >>> 29) * MIXER;
        return (int) (hash >>> (Long.SIZE - bits)) * stride;
    }

    private int next(int slot) {
        return (slot + stride) & (slots.length - 1);
    }

    private int findKeyOf(FlatTable owner, int slot) {
        long tag = owner.slots[slot];
        return tag < 0
                ? find(tag, owner.arena.array(), (int) tag + Integer.BYTES, owner.arena.getInt((int) tag))
                : find(tag);
    }

    private int find(long tag) {
        int slot = home(tag);
        while (slots[slot] != 0 && slots[slot] != tag) {
            slot = next(slot);
        }
        return slot;
    }

    private int find(long tag, byte[] bytes, int start, int length) {
        int slot = home(tag);
        for (; slots[slot] != 0; slot = next(slot)) {
            if ((slots[slot] ^ tag) >>> Integer.SIZE == 0) {
                int place = (int) slots[slot];
                int from = place + Integer.BYTES;
                if (Arrays.equals(arena.array(), from, from + arena.getInt(place), bytes, start, start + length)) {
                    break;
                }
            }
        }
        return slot;
    }
}
