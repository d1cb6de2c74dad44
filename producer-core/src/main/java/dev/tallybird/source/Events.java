package dev.tallybird.source;

import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Supplier;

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

    /** Where the current record is, such as {@code data.csv:17}. Only errors need it, but with a trap every bad record does. */
    String place();

    /** The current {@link #place}, to be asked for after more events were read, but before {@link #close}. */
    default Supplier<String> bookmark() {
        String place = place();
        return () -> place;
    }

    /**
     * Gives up the current record, after {@link #advance}, {@link #value} or {@link #time} has thrown a runtime
     * exception and the job has a trap. {@link #place} names that record until the next {@link #advance}.
     *
     * @return the record's raw text if the next {@link #advance} can go on, or empty if the job must fail
     */
    default Optional<String> skipBad() {
        return Optional.empty();
    }

    @Override
    default void close() throws IOException {}
}
