package dev.tallybird.source;

import java.io.Closeable;
import java.io.IOException;

/**
 * Steps through the events of one split or chunk, in their stored order. Not thread-safe.
 *
 * <p>A runtime exception from {@link #advance}, {@link #value} or {@link #time} means that the current record is bad.
 * The engine adds {@link #place} to its message.
 */
public interface Events<T> extends Closeable {
    /** Moves to the next event, or returns false if there is none. */
    boolean advance() throws IOException;

    /** The current event. Engines call it once for each. */
    T value();

    /** The current event's time in epoch milliseconds, or 0 if the source has no times. */
    long time();

    /** Where the current record is, such as {@code data.csv:17}. Only errors need it, so it may be slow. */
    String place();

    @Override
    default void close() throws IOException {}
}
