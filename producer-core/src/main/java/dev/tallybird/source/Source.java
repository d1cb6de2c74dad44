package dev.tallybird.source;

import dev.tallybird.function.EventTime;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/**
 * An engine-neutral description of some events, with their parser and their time. A platform's {@code plan} checks that
 * the source offers what it needs.
 */
public interface Source<T> extends Serializable {
    /** Says where the events are, for plans and errors. */
    String describe();

    /** The events by time range, for the batch and memory platforms. */
    default Optional<Archive<T>> archive() {
        return Optional.empty();
    }

    /** The events as replayable partitions, for the online platform. */
    default Optional<Log<T>> log() {
        return Optional.empty();
    }

    /** The id given by {@link #withId}, if any. */
    default Optional<String> id() {
        return Optional.empty();
    }

    /**
     * Sets the id under which stores remember how far they have read this source. Without one, a job's only source is
     * {@code "source"}, and each of several goes by its description.
     */
    default Source<T> withId(String id) {
        return new ComposedSource<>(this, this, id);
    }

    /** A source that the batch layer reads from {@code history} and the online layer from {@code live}. */
    static <T> Source<T> hybrid(Source<T> history, Source<T> live) {
        return new ComposedSource<>(history, live, null);
    }

    /** Fixed events with no time, for tests. Every platform can read them. */
    static <T> Source<T> of(List<T> events) {
        return of(events, event -> 0);
    }

    /** Fixed events, for tests. Every platform can read them. */
    static <T> Source<T> of(List<T> events, EventTime<? super T> time) {
        return new ListSource<>(List.copyOf(events), time);
    }
}
