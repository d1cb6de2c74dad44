package dev.tallybird.service;

import java.io.IOException;
import java.io.Serializable;
import java.util.Optional;

/**
 * An engine-neutral description of values by key, for {@code leftJoin}. A platform's {@code plan} checks that the service
 * offers what it needs.
 */
public interface Service<K, W> extends Serializable {
    /** Says what is looked up, for plans and errors. */
    String describe();

    /**
     * Answers as the service stood strictly before an event's time. The batch platform needs this, and the others prefer
     * it. The same question must always get the same answer.
     */
    default Optional<View<K, W>> history() {
        return Optional.empty();
    }

    /** Answers as the service stands now, whatever the event's time. For the online and memory platforms. */
    default Optional<View<K, W>> present() {
        return Optional.empty();
    }

    /** The history if there is one, and otherwise the present. */
    default Optional<View<K, W>> preferredView() {
        return history().or(this::present);
    }

    /** One way to consult a service. Each task opens its own lookup. */
    @FunctionalInterface
    interface View<K, W> {
        Lookup<K, W> open() throws IOException;
    }
}
