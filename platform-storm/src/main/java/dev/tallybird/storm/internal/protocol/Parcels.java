package dev.tallybird.storm.internal.protocol;

import dev.tallybird.TallybirdException;
import dev.tallybird.cell.BlockCursor;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;

/** Gathers an outbox entry, which is a series of parcels: each a version, an address and a block. Entries can be joined end to end. */
final class Parcels {
    private static final int VERSION = 1;

    private final Map<Address, ByteWriter> blocks = new LinkedHashMap<>();

    /** Hands each parcel of some entries to {@code taker}, in order. */
    static void unpack(byte[] entries, BiConsumer<Address, CellCursor> taker) {
        for (var in = new ByteReader(entries); in.remaining() > 0; ) {
            int version = in.readByte();
            if (version != VERSION) {
                throw new TallybirdException(
                        "an outbox entry has format version " + version + ", and this release reads " + VERSION);
            }
            var address = new Address(in.readString(), in.readString());
            int length = in.readCount();
            taker.accept(address, new BlockCursor(entries, in.skip(length), length));
        }
    }

    ByteWriter blockFor(Address address) {
        return blocks.computeIfAbsent(address, unknown -> new ByteWriter());
    }

    /** Whether the blocks, with their slack and the entry's copy of them, take this much memory. */
    boolean fill(long bytes) {
        return 3 * blocks.values().stream().mapToLong(ByteWriter::size).sum() >= bytes;
    }

    /** Empty if there are no cells. */
    byte[] toEntry() {
        var entry = new ByteWriter();
        blocks.forEach((address, block) -> {
            if (block.size() > 0) {
                entry.writeByte(VERSION);
                entry.writeString(address.name());
                entry.writeString(address.shape());
                entry.writeLong(block.size());
                entry.writeBytes(block.array(), 0, block.size());
            }
        });
        return entry.toByteArray();
    }

    void clear() {
        blocks.values().forEach(ByteWriter::clear);
    }
}
