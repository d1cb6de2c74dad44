package dev.tallybird.target;

import dev.tallybird.cell.CellCursor;
import java.io.Closeable;
import java.io.IOException;

/** Writes one part. A store gets each key once, in order. A sink gets its records as the cells' values. */
public interface PartWriter extends Closeable {
    /** Adds the cell that {@code cell} stands on. */
    void append(CellCursor cell) throws IOException;

    /** Makes the part whole and durable. Closing without this abandons it. */
    void finish() throws IOException;
}
