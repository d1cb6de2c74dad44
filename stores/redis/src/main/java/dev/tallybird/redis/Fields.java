package dev.tallybird.redis;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import java.util.List;

/**
 * The two hash fields that hold a key's cells. A commit rewrites the recent one, and only now and then moves cells to the older, so its
 * cost does not grow with the key's history. The recent field always has the key's newest batch. Each is a series of batch, length and
 * value, in order of batch.
 */
final class Fields {
    private Fields() {}

    static byte[] recent(byte[] key) {
        return prefixed('r', key);
    }

    static byte[] older(byte[] key) {
        return prefixed('o', key);
    }

    static byte[] prefixed(char prefix, byte[] key) {
        var name = new byte[key.length + 1];
        name[0] = (byte) prefix;
        System.arraycopy(key, 0, name, 1, key.length);
        return name;
    }

    static void append(CellCursor cell, ByteWriter field) {
        field.writeLong(cell.tag());
        field.writeLong(cell.valueLength());
        field.writeBytes(cell.valueArray(), cell.valueOffset(), cell.valueLength());
    }

    /** Where a field's cells from {@code firstKept} on start. */
    static int startOfKept(byte[] field, long firstKept) {
        var in = new ByteReader(field);
        int start = 0;
        while (in.remaining() > 0 && in.readLong() < firstKept) {
            in.skip(in.readCount());
            start = field.length - in.remaining();
        }
        return start;
    }

    /** The cells from {@code firstKept} on, given one field for each of some keys in order. */
    static CellCursor cells(List<byte[]> keys, List<byte[]> fields, long firstKept) {
        return new CellCursor() {
            private final ByteReader in = new ByteReader(Replies.NOTHING);
            private byte[] field = Replies.NOTHING;
            private int next;

            @Override
            public boolean advance() {
                do {
                    while (in.remaining() == 0) {
                        if (next == keys.size()) {
                            return false;
                        }
                        byte[] key = keys.get(next);
                        setKey(key, 0, key.length);
                        field = fields.get(next++);
                        in.reset(field, 0, field.length);
                    }
                    setTag(in.readLong());
                    int length = in.readCount();
                    setValue(field, in.skip(length), length);
                } while (tag() < firstKept);
                return true;
            }
        };
    }
}
