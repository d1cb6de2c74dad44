package dev.tallybird.files;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteWriter;
import java.io.IOException;
import java.io.OutputStream;

/** Gathers a sink's records, and writes them about 64 KiB at a time. */
final class RecordWriter {
    private static final int GATHERED_BYTES = 64 << 10;

    private final Packing packing;
    private final OutputStream out;
    private final ByteWriter waiting = new ByteWriter();

    RecordWriter(Packing packing, OutputStream out) {
        this.packing = packing;
        this.out = out;
    }

    void append(CellCursor cell) throws IOException {
        packing.add(cell, waiting);
        if (waiting.size() >= GATHERED_BYTES) {
            flush();
        }
    }

    void flush() throws IOException {
        if (waiting.size() > 0) {
            packing.write(waiting, out);
            waiting.clear();
        }
    }
}
