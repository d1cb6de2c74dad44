package dev.tallybird.versioned;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.target.PartWriter;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Writes a part: pages of cells, then the {@link PartIndex}. A page ends only between keys. */
final class PartFileWriter implements PartWriter {
    private static final int PAGE_BYTES = 4 << 10;
    private static final int WRITE_BYTES = 256 << 10;

    private final Directory directory;
    private final String name;
    private final Directory.Output output;
    private final ByteWriter buffer = new ByteWriter(WRITE_BYTES + 2 * PAGE_BYTES);
    private final PartIndex.Builder index = new PartIndex.Builder();
    private int pageStart;
    // The last key of a page that is full.
    private byte @Nullable [] closingKey;
    private boolean finished;

    PartFileWriter(Directory directory, String name) throws IOException {
        this.directory = directory;
        this.name = name;
        this.output = directory.create(name);
    }

    @Override
    public void append(CellCursor cell) throws IOException {
        if (closingKey != null && cell.compareKey(closingKey, 0, closingKey.length) != 0) {
            endPage();
        }
        if (buffer.size() == pageStart) {
            index.beginPage(cell);
        }
        cell.appendTo(buffer);
        if (buffer.size() - pageStart >= PAGE_BYTES) {
            closingKey = cell.copyKey();
        }
    }

    @Override
    public void finish() throws IOException {
        if (buffer.size() > pageStart) {
            endPage();
        }
        index.appendTo(buffer);
        flush();
        output.sync();
        finished = true;
    }

    @Override
    public void close() throws IOException {
        output.close();
        if (!finished) {
            directory.delete(name);
        }
    }

    private void endPage() throws IOException {
        index.endPage(buffer.array(), pageStart, buffer.size() - pageStart);
        if (buffer.size() >= WRITE_BYTES) {
            flush();
        }
        pageStart = buffer.size();
        closingKey = null;
    }

    private void flush() throws IOException {
        output.write(buffer.array(), buffer.size());
        buffer.clear();
    }
}
