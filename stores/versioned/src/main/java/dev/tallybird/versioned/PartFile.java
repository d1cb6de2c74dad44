package dev.tallybird.versioned;

import dev.tallybird.cell.BlockCursor;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.KeyBounds;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** An open part, which stays readable if it is deleted. Shared by the versions that hold it. Thread-safe. */
final class PartFile {
    private static final int SCAN_BYTES = 32 << 10;

    private final Directory directory;
    private final Manifest.Part part;
    private final Directory.Input input;
    private @Nullable PartIndex index;
    private int holders = 1;

    PartFile(Directory directory, Manifest.Part part) throws IOException {
        this.directory = directory;
        this.part = part;
        this.input = directory.open(part.file());
    }

    synchronized PartFile retain() {
        holders++;
        return this;
    }

    synchronized void release() throws IOException {
        if (--holders == 0) {
            input.close();
        }
    }

    synchronized PartIndex index() throws IOException {
        if (index == null) {
            index = PartIndex.read(input, directory, part);
        }
        return index;
    }

    /** A page's block of cells. */
    byte[] page(int page) throws IOException {
        PartIndex pages = index();
        var bytes = new byte[pages.length(page, page + 1)];
        read(pages, page, page + 1, bytes);
        return bytes;
    }

    /** The cells within {@code bounds}, from only the pages that can hold them. */
    CellCursor scan(KeyBounds bounds) throws IOException {
        PartIndex pages = index();
        byte[] to = bounds.to();
        return bounds.restrict(new Scan(
                pages, Math.max(0, pages.pageOf(bounds.from())), to == null ? pages.pages() : pages.pagesBefore(to)));
    }

    private void read(PartIndex pages, int first, int end, byte[] into) throws IOException {
        try {
            input.read(pages.start(first), into, pages.length(first, end));
        } catch (EOFException e) {
            throw directory.damaged(part.file(), "ends early");
        }
        for (int page = first; page < end; page++) {
            if (Checksum.of(into, pages.length(first, page), pages.length(page, page + 1)) != pages.checksum(page)) {
                throw directory.damaged(part.file(), "fails its checksum in the page at byte " + pages.start(page));
            }
        }
    }

    private final class Scan extends BlockCursor {
        private final PartIndex pages;
        private final int end;
        private byte[] buffer = new byte[0];
        private int next;

        Scan(PartIndex pages, int first, int end) {
            this.pages = pages;
            this.next = first;
            this.end = end;
        }

        @Override
        protected boolean loadNextBlock() {
            int first = next;
            while (next < end && pages.length(first, next) < SCAN_BYTES) {
                next++;
            }
            int length = pages.length(first, next);
            if (length == 0) {
                return false;
            }
            if (length > buffer.length) {
                buffer = new byte[length];
            }
            try {
                read(pages, first, next, buffer);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            load(buffer, 0, length);
            return true;
        }
    }
}
