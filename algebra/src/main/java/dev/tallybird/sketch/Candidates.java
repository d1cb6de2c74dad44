package dev.tallybird.sketch;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The Misra-Gries summary. Each purge takes the same weight from more than {@code keep} items, and no more than that from
 * any. So after <i>N</i> occurrences, in any order and grouping, an item has lost at most <i>N</i>/({@code keep} + 1), and
 * one that occurs more often is still here.
 */
final class Candidates {
    /** An item's hash and its encoded bytes. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Entry(long hash, byte[] name) {}

    private static final int OVERHEAD_BYTES = 64;

    private final int keep;
    private Sparse weights;

    /** For each item: its hash, the length of its bytes, and the bytes. One array, so that a new item allocates nothing. */
    private final ByteWriter names = new ByteWriter(0);

    Candidates(int keep) {
        this(keep, new Sparse(Sparse.Repeats.COUNTED));
    }

    private Candidates(int keep, Sparse weights) {
        this.keep = keep;
        this.weights = weights;
    }

    <T> void add(long hash, long weight, T item, ItemHasher<T> hasher) {
        if (weights.add(hash, weight)) {
            ByteWriter name = hasher.encode(item);
            admit(hash, name.array(), name.size());
        }
    }

    void addAll(Candidates other) {
        for (Entry entry : other.sortedEntries()) {
            if (weights.add(entry.hash(), other.weights.count(entry.hash()))) {
                admit(entry.hash(), entry.name(), entry.name().length);
            }
        }
    }

    /** The items, in the order of their bytes. */
    List<Entry> sortedEntries() {
        var entries = new ArrayList<Entry>(weights.size());
        ByteReader in = readNames();
        while (in.remaining() > 0) {
            entries.add(new Entry(in.readFixedLong(), in.readBytes(in.readCount())));
        }
        entries.sort((left, right) -> Arrays.compareUnsigned(left.name(), right.name()));
        return entries;
    }

    void write(ByteWriter out) {
        out.writeLong(weights.size());
        for (Entry entry : sortedEntries()) {
            out.writeBytes(entry.name());
            out.writeLong(weights.count(entry.hash()));
        }
    }

    Candidates copy() {
        var copy = new Candidates(keep, weights.copy());
        copy.names.writeBytes(names.array(), 0, names.size());
        return copy;
    }

    long heapBytes() {
        return OVERHEAD_BYTES + weights.heapBytes + names.array().length;
    }

    private void admit(long hash, byte[] name, int length) {
        names.writeFixedLong(hash);
        names.writeLong(length);
        names.writeBytes(name, 0, length);
        // Waiting for twice the items spreads a purge's cost over as many additions as it keeps.
        if (weights.size() > 2 * keep) {
            purge();
        }
    }

    private void purge() {
        long[] sorted = weights.items();
        Arrays.setAll(sorted, i -> weights.count(sorted[i]));
        Arrays.sort(sorted);
        long cut = sorted[sorted.length - 1 - keep];

        var survivors = new Sparse(Sparse.Repeats.COUNTED);
        survivors.reserve(sorted.length);
        int keptBytes = 0;
        ByteReader in = readNames();
        while (in.remaining() > 0) {
            int start = names.size() - in.remaining();
            long hash = in.readFixedLong();
            int nameLength = in.readCount();
            int length = in.skip(nameLength) + nameLength - start;
            long weight = weights.count(hash) - cut;
            if (weight > 0) {
                survivors.add(hash, weight);
                System.arraycopy(names.array(), start, names.array(), keptBytes, length);
                keptBytes += length;
            }
        }
        names.truncate(keptBytes);
        weights = survivors;
    }

    private ByteReader readNames() {
        return new ByteReader().reset(names.array(), 0, names.size());
    }
}
