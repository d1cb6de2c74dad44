package dev.tallybird.files;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;

/** How a sink's records lie in its files. */
interface Packing extends Serializable {
    /** The end of the data files' names. */
    String extension();

    /** Refuses a directory that was written in another way. Writes nothing. */
    void check(Path directory) throws IOException;

    /** Checks the directory, and makes it ready for its first data. */
    default void claim(Path directory) throws IOException {
        check(directory);
    }

    /** Adds a cell's value to the records that wait. */
    void add(CellCursor cell, ByteWriter waiting);

    /** Writes out one or more whole records. */
    void write(ByteWriter waiting, OutputStream out) throws IOException;

    /** Adds what a reader needs to a run's directory, before it is published. */
    default void describeRun(Path run, List<Path> parts) throws IOException {}
}
