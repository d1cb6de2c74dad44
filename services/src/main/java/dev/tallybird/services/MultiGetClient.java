package dev.tallybird.services;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * Reads many keys in one call. Several threads call it at once, unless {@link KeyValueService#withConcurrency} says 1.
 *
 * <p>Whatever it throws counts as a failure of the store, never of a record. After a failure or a time-out it is closed, perhaps
 * while a call is still running, and a new one is opened.
 */
@FunctionalInterface
public interface MultiGetClient<K, W> extends Closeable {
    /** The values of those {@code keys} that have one, in any order. The keys are distinct. */
    Map<K, W> getAll(List<K> keys) throws IOException;

    @Override
    default void close() throws IOException {}
}
