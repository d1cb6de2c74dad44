package dev.tallybird.files;

import dev.tallybird.TallybirdException;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Lines, one after another. */
record LinePacking() implements Packing {
    @Override
    public String extension() {
        return ".txt";
    }

    @Override
    public void check(Path directory) {
        if (Files.exists(directory.resolve(TimedPacking.DESCRIPTOR))) {
            throw new TallybirdException(directory + " holds timed files, so a text sink cannot write there");
        }
    }

    @Override
    public void add(CellCursor cell, ByteWriter waiting) {
        waiting.writeBytes(cell.valueArray(), cell.valueOffset(), cell.valueLength());
    }

    @Override
    public void write(ByteWriter waiting, OutputStream out) throws IOException {
        out.write(waiting.array(), 0, waiting.size());
    }
}
