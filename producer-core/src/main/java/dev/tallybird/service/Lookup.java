package dev.tallybird.service;

import dev.tallybird.Timed;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** An open service, owned by one thread. */
@FunctionalInterface
public interface Lookup<K, W> extends Closeable {
    /** The value for {@code key}, for an event at {@code time}. An {@link IOException} is never blamed on the event. */
    Optional<W> find(K key, long time) throws IOException;

    /** How many keys a platform should gather for each call of {@link #findAll}. With 1, it calls only {@link #find}. */
    default int keysPerCall() {
        return 1;
    }

    /**
     * An answer for each key, in their order. Keys may repeat, and there may be more or fewer than {@link #keysPerCall}. If this
     * throws a runtime exception, the platform asks for the keys one by one, to find the event to blame.
     */
    default List<Optional<W>> findAll(List<Timed<K>> keys) throws IOException {
        var answers = new ArrayList<Optional<W>>(keys.size());
        for (Timed<K> key : keys) {
            answers.add(find(key.value(), key.time()));
        }
        return answers;
    }

    @Override
    default void close() throws IOException {}
}
