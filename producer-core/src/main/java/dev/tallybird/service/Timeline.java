package dev.tallybird.service;

import dev.tallybird.codec.Codec;
import dev.tallybird.function.Fn;
import dev.tallybird.source.Source;
import dev.tallybird.store.Store;
import java.io.Serializable;
import java.util.Optional;

/**
 * A service as the events that update it. Of a key's updates with the same time, the later in the source is the newer. A bad record
 * in the source always stops the job, trap or none, since every answer would be in doubt.
 *
 * @param keyCodec says which keys are equal
 * @param value what an event sets or adds; nothing removes the key, and adds nothing to a sum
 */
public record Timeline<T, K, W>(
        Source<T> source,
        Codec<K> keyCodec,
        Fn<? super T, ? extends K> key,
        Fn<? super T, Optional<W>> value,
        Rule<K, W> rule)
        implements Serializable {
    /** How a key's updates make its answer. */
    public sealed interface Rule<K, W> extends Serializable {}

    /** Times do not matter, and each key has one value. Two different values for a key are an error. */
    public record Unique<K, W>() implements Rule<K, W> {}

    /**
     * The newest update answers.
     *
     * @param windowMillis an update answers only while it is younger than this; {@link Long#MAX_VALUE} for ever
     */
    public record Latest<K, W>(long windowMillis) implements Rule<K, W> {
        public Latest {
            if (windowMillis <= 0) {
                throw new IllegalArgumentException("a window must last at least a millisecond");
            }
        }
    }

    /** A version of {@code snapshots}, plus the updates after it, which are that store's deltas. */
    public record Sum<K, W>(Store<K, W> snapshots) implements Rule<K, W> {}
}
