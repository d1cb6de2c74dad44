package dev.tallybird.sketch;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;

/** The form that a sketch takes once it has too many distinct items to list. */
abstract class Dense extends Summary {
    /** The objects around the main array. */
    static final int OVERHEAD_BYTES = 80;

    /** Adds occurrences of an item. Forms that only tell whether an item occurs ignore the count. */
    abstract void add(long item, long count);

    abstract void write(ByteWriter out);

    /** Adds what {@link #write} wrote, given the same parameters. */
    abstract void addEncoded(ByteReader in);
}
