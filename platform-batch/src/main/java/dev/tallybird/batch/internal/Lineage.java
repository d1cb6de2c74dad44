package dev.tallybird.batch.internal;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;

/**
 * Where the record in hand came from: its event's scan and index, and then its number among the records that its parent sent to a
 * shuffle, for each shuffle so far. As bytes, lineages sort in the order in which one thread would have met the records.
 */
final class Lineage {
    /** The scan of a change that folds several events. */
    static final int NO_SCAN = -1;

    // No number's first byte is zero, so a lineage that ends sorts before any that goes on.
    private static final int END = 0;

    private final ByteReader reader = new ByteReader();
    private byte[] parent = {};
    private int parentOffset;
    private int parentLength;
    private boolean inherited;
    private int scan;
    private long event;
    private long children;

    void startAt(int newScan, long newEvent) {
        inherited = false;
        scan = newScan;
        event = newEvent;
        children = 0;
    }

    /** Takes the lineage that {@link #writeChild} wrote. The bytes must not change while the record is in hand. */
    void inherit(byte[] array, int offset, int length) {
        reader.reset(array, offset, length);
        startAt((int) reader.readLong(), reader.readLong());
        inherited = true;
        parent = array;
        parentOffset = offset;
        parentLength = length - 1;
    }

    void writeChild(ByteWriter out) {
        if (inherited) {
            out.writeBytes(parent, parentOffset, parentLength);
        } else {
            out.writeLong(scan);
            out.writeLong(event);
        }
        out.writeLong(children++);
        out.writeByte(END);
    }

    int scan() {
        return scan;
    }

    long event() {
        return event;
    }
}
