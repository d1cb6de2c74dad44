package dev.tallybird.batch.internal;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;
import java.util.Arrays;

/** Notices when sorted cells move on to another key. */
final class CurrentKey<K> {
    private final Codec<K> codec;
    private final ByteWriter bytes = new ByteWriter();
    private final ByteReader reader = new ByteReader();
    private boolean started;

    CurrentKey(Codec<K> codec) {
        this.codec = codec;
    }

    boolean isKeyOf(CellCursor cell) {
        return started
                && Arrays.equals(
                        bytes.array(),
                        0,
                        bytes.size(),
                        cell.keyArray(),
                        cell.keyOffset(),
                        cell.keyOffset() + cell.keyLength());
    }

    K moveTo(CellCursor cell) {
        started = true;
        bytes.clear();
        bytes.writeBytes(cell.keyArray(), cell.keyOffset(), cell.keyLength());
        return codec.read(reader.reset(bytes.array(), 0, bytes.size()));
    }

    byte[] copy() {
        return bytes.toByteArray();
    }
}
