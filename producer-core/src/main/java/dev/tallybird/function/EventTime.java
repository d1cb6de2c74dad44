package dev.tallybird.function;

import java.io.Serializable;

/** Reads an event's time, in milliseconds since 1970-01-01T00:00Z. */
@FunctionalInterface
public interface EventTime<T> extends Serializable {
    long millisOf(T event);
}
