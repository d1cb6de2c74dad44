package dev.tallybird.sketch;

/** The mutable contents of a sketch. Once an immutable sketch holds one, it is only read. */
abstract class Summary {
    /** Roughly the heap that this takes. A field, since accumulators read it around every addition. */
    long heapBytes;

    abstract Summary copy();
}
