package dev.tallybird.services;

import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;

/** Reads one key in each call. Threads, failures and closing are as for a {@link MultiGetClient}. */
@FunctionalInterface
public interface SingleGetClient<K, W> extends Closeable {
    Optional<W> get(K key) throws IOException;

    @Override
    default void close() throws IOException {}
}
