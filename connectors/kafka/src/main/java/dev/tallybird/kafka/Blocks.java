package dev.tallybird.kafka;

import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives records in {@link RecordLayout}'s form, many at a time. */
interface Blocks extends Closeable {
    /** The next records, which may be none, or null after the last. */
    byte @Nullable [] next() throws IOException;

    @Override
    default void close() throws IOException {}

    static Blocks of(byte[] only) {
        Iterator<byte[]> blocks = List.of(only).iterator();
        return () -> blocks.hasNext() ? blocks.next() : null;
    }
}
