package dev.tallybird.service;

import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;

/** An open service, owned by one thread. */
@FunctionalInterface
public interface Lookup<K, W> extends Closeable {
    /** The value for {@code key}, for an event at {@code time}. An {@link IOException} is never blamed on the event. */
    Optional<W> find(K key, long time) throws IOException;

    @Override
    default void close() throws IOException {}
}
