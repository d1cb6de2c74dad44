package dev.tallybird.cell;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The encoded keys from one up to but not including another.
 *
 * @param to null if there is no end
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record KeyBounds(byte[] from, byte @Nullable [] to) {
    public static final KeyBounds ALL = new KeyBounds(new byte[0], null);

    public static KeyBounds startingWith(byte[] prefix) {
        int length = prefix.length;
        while (length > 0 && prefix[length - 1] == (byte) 0xFF) {
            length--;
        }
        if (length == 0) {
            return new KeyBounds(prefix, null);
        }
        byte[] next = Arrays.copyOf(prefix, length);
        next[length - 1]++;
        return new KeyBounds(prefix, next);
    }

    /** Those of some cells in order that lie within the bounds. It reads no further than the first that lies beyond. */
    public CellCursor restrict(CellCursor inOrder) {
        if (from.length == 0 && to == null) {
            return inOrder;
        }
        return new CellCursor() {
            private boolean ended;

            @Override
            public boolean advance() {
                while (!ended && inOrder.advance()) {
                    ended = to != null && inOrder.compareKey(to, 0, to.length) >= 0;
                    if (!ended && inOrder.compareKey(from, 0, from.length) >= 0) {
                        setCell(inOrder);
                        return true;
                    }
                }
                return false;
            }

            @Override
            public void close() {
                inOrder.close();
            }
        };
    }
}
