package dev.tallybird.internal.table;

import dev.tallybird.StoreSchema;
import dev.tallybird.codec.ByteWriter;
import java.util.Arrays;

/** A few hundred encoded keys that wait to be looked up together, each padded with zeros to whole words. */
final class StagedKeys {
    static final int CAPACITY = 1024;

    final ByteWriter bytes = new ByteWriter(16 * CAPACITY);
    final int[] offsets = new int[CAPACITY + 1];
    final int[] lengths = new int[CAPACITY];
    final long[] tags = new long[CAPACITY];
    int count;

    /** Accepts what was written to {@link #bytes} since the last key. */
    void endKey(long tag) {
        int length = bytes.size() - offsets[count];
        StoreSchema.requireKeyFits(length);
        int end = Entries.padded(bytes.size());
        bytes.writeFixedLong(0);
        bytes.truncate(end);
        lengths[count] = length;
        tags[count] = tag;
        offsets[++count] = end;
    }

    /** Forgets what was written since the last key. */
    void abandonKey() {
        bytes.truncate(offsets[count]);
    }

    byte[] copyKey(int index) {
        return Arrays.copyOfRange(bytes.array(), offsets[index], offsets[index] + lengths[index]);
    }

    void clear() {
        bytes.clear();
        count = 0;
    }
}
