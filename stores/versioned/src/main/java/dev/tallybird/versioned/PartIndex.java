package dev.tallybird.versioned;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import java.io.IOException;
import java.util.Arrays;

/** The end of a part: each page's first key, length and checksum, and then the footer. */
final class PartIndex {
    private static final long MAGIC = 0x54414C4C59505254L; // TALLYPRT
    private static final long FORMAT = 1;
    private static final int FOOTER_BYTES = 4 * Long.BYTES;

    private final byte[][] firstKeys;
    private final long[] starts;
    private final long[] checksums;

    private PartIndex(ByteReader in) {
        int pages = in.readCount();
        firstKeys = new byte[pages][];
        starts = new long[pages + 1];
        checksums = new long[pages];
        for (int page = 0; page < pages; page++) {
            firstKeys[page] = in.readBytes(in.readCount());
            starts[page + 1] = starts[page] + in.readLong();
            checksums[page] = in.readLong();
        }
    }

    static PartIndex read(Directory.Input input, Directory directory, Manifest.Part part) throws IOException {
        if (input.size() != part.size() || part.size() < FOOTER_BYTES) {
            throw directory.damaged(part.file(), "has " + input.size() + " bytes, not " + part.size());
        }
        var footer = new byte[FOOTER_BYTES];
        long end = part.size() - FOOTER_BYTES;
        input.read(end, footer, FOOTER_BYTES);
        var in = new ByteReader(footer);
        long length = in.readFixedLong();
        long checksum = in.readFixedLong();
        long format = in.readFixedLong();
        if (in.readFixedLong() != MAGIC) {
            throw directory.damaged(part.file(), "is not a part");
        }
        directory.requireFormat(part.file(), format, FORMAT);
        if (length <= 0 || length > Math.min(end, Integer.MAX_VALUE)) {
            throw directory.damaged(part.file(), "has no index");
        }
        var bytes = new byte[(int) length];
        input.read(end - length, bytes, bytes.length);
        if (Checksum.of(bytes, 0, bytes.length) != checksum) {
            throw directory.damaged(part.file(), "has an index that fails its checksum");
        }
        return new PartIndex(new ByteReader(bytes));
    }

    int pages() {
        return firstKeys.length;
    }

    /** The only page that can hold {@code key}, or -1. */
    int pageOf(byte[] key) {
        int found = Arrays.binarySearch(firstKeys, key, Arrays::compareUnsigned);
        return found >= 0 ? found : -found - 2;
    }

    /** How many pages begin before {@code key}. */
    int pagesBefore(byte[] key) {
        int found = Arrays.binarySearch(firstKeys, key, Arrays::compareUnsigned);
        return found >= 0 ? found : -found - 1;
    }

    /** Whether {@code key} is before all keys from {@code page} on. */
    boolean precedesPage(byte[] key, int page) {
        return page == pages() || Arrays.compareUnsigned(key, firstKeys[page]) < 0;
    }

    /** The page that holds the byte at {@code position}. */
    int pageAt(long position) {
        int found = Arrays.binarySearch(starts, position);
        return found >= 0 ? found : -found - 2;
    }

    long cellBytes() {
        return starts[pages()];
    }

    long start(int page) {
        return starts[page];
    }

    /** The bytes in the pages from {@code first} up to {@code end}. */
    int length(int first, int end) {
        return Math.toIntExact(starts[end] - starts[first]);
    }

    long checksum(int page) {
        return checksums[page];
    }

    static final class Builder {
        private final ByteWriter entries = new ByteWriter();
        private int pages;

        void beginPage(CellCursor first) {
            entries.writeLong(first.keyLength());
            entries.writeBytes(first.keyArray(), first.keyOffset(), first.keyLength());
        }

        void endPage(byte[] bytes, int offset, int length) {
            entries.writeLong(length);
            entries.writeLong(Checksum.of(bytes, offset, length));
            pages++;
        }

        void appendTo(ByteWriter out) {
            int start = out.size();
            out.writeLong(pages);
            out.writeBytes(entries.array(), 0, entries.size());
            int length = out.size() - start;
            out.writeFixedLong(length);
            out.writeFixedLong(Checksum.of(out.array(), start, length));
            out.writeFixedLong(FORMAT);
            out.writeFixedLong(MAGIC);
        }
    }
}
