package dev.tallybird.sink;

import dev.tallybird.codec.ByteWriter;

record MemorySink<T>(String describe) implements Sink<T> {
    /** Has nothing to write, as it has no target. */
    @Override
    public void encode(T record, long time, ByteWriter out) {}
}
