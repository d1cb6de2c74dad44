package dev.tallybird.internal.table;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * An open-addressing index of {@link Entries}. A slot holds 32 bits of hash above an entry's offset.
 *
 * <p>A large table spends its time waiting for memory. So keys are looked up a few hundred at once: first every slot is
 * loaded, then every entry, in loops whose loads do not depend on each other and therefore overlap.
 */
final class EntryIndex {
    private static final long MIXER = 0x9E3779B97F4A7C15L;
    private static final int MIN_BITS = 10;

    private final Entries entries;
    // Random, so that no input can be made to collide. Nothing that leaves the table depends on it.
    private final long seed = ThreadLocalRandom.current().nextLong();
    private final int[] hashes = new int[StagedKeys.CAPACITY];
    private long[] slots = new long[1 << MIN_BITS];
    private int shift = Integer.SIZE - MIN_BITS;
    private int size;

    @SuppressWarnings("UnusedVariable") // Keeps the JIT from dropping the loads that warm the cache.
    private int touched;

    EntryIndex(Entries entries) {
        this.entries = entries;
    }

    /** Finds or appends each key's entry. {@code found[i]} becomes its offset, negated if it is new. */
    void locate(StagedKeys keys, int[] found) {
        while (2 * (size + keys.count) > slots.length) {
            grow();
        }
        hash(keys);
        warm(keys, found);
        for (int i = 0; i < keys.count; i++) {
            found[i] = probe(hashes[i], keys, i);
        }
    }

    void clear() {
        if (size == 0) {
            return;
        }
        // After a burst, a small fill should not pay for wiping a large index.
        if (size < slots.length >> 6 && slots.length > 1 << MIN_BITS) {
            slots = new long[slots.length >> 1];
            shift++;
        } else {
            Arrays.fill(slots, 0);
        }
        size = 0;
    }

    private void hash(StagedKeys keys) {
        byte[] bytes = keys.bytes.array();
        for (int i = 0; i < keys.count; i++) {
            long hash = seed + keys.tags[i] * MIXER;
            for (int at = keys.offsets[i], end = keys.offsets[i + 1]; at < end; at += Long.BYTES) {
                long word = hash ^ (long) Entries.WORDS.get(bytes, at);
                hash = word * MIXER ^ Math.multiplyHigh(word, MIXER);
            }
            hashes[i] = (int) ((hash * MIXER) >>> 32);
        }
    }

    private void warm(StagedKeys keys, int[] likelyEntries) {
        int count = keys.count;
        for (int i = 0; i < count; i++) {
            likelyEntries[i] = (int) slots[hashes[i] >>> shift];
        }
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum += entries.touch(likelyEntries[i], keys.lengths[i]);
        }
        touched = sum;
    }

    private int probe(int hash, StagedKeys keys, int index) {
        for (int at = hash >>> shift; ; at = (at + 1) & (slots.length - 1)) {
            long slot = slots[at];
            if ((int) (slot >>> 32) == hash && slot != 0 && entries.matches((int) slot, keys, index)) {
                return (int) slot;
            }
            if (slot == 0) {
                int entry = entries.append(keys, index);
                slots[at] = (long) hash << 32 | entry;
                size++;
                return -entry;
            }
        }
    }

    private void grow() {
        long[] old = slots;
        slots = new long[2 * old.length];
        shift--;
        for (long slot : old) {
            if (slot != 0) {
                int at = (int) (slot >>> 32) >>> shift;
                while (slots[at] != 0) {
                    at = (at + 1) & (slots.length - 1);
                }
                slots[at] = slot;
            }
        }
    }
}
