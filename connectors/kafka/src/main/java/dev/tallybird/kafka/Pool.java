package dev.tallybird.kafka;

import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lends out things that are costly to make and serve one thread at a time. It is empty after it is carried. Thread-safe. */
final class Pool<T> implements Serializable {
    private transient @Nullable ArrayDeque<T> idle;

    synchronized T take(Supplier<T> maker) {
        return idle == null || idle.isEmpty() ? maker.get() : idle.pop();
    }

    synchronized void giveBack(T thing) {
        if (idle == null) {
            idle = new ArrayDeque<>();
        }
        idle.push(thing);
    }
}
