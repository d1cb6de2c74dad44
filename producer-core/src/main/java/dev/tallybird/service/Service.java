package dev.tallybird.service;

import dev.tallybird.store.Store;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.io.Serializable;
import java.util.Optional;

/**
 * An engine-neutral description of values by key, for {@code leftJoin}. It offers one or more ways to be consulted, and a plan
 * takes the first that its platform can use, in the order of the methods here.
 */
public interface Service<K, W> extends Serializable {
    /** Says what is looked up, for plans and errors. */
    String describe();

    /**
     * The store whose totals are the answers. Where the same job sums into that store, the platform joins against its running
     * totals, as they stood strictly before the event's time.
     */
    default Optional<Store<K, W>> store() {
        return Optional.empty();
    }

    /** Updates from which the platform works out the answers itself, as they stood strictly before the event's time. */
    default Optional<Timeline<?, K, W>> timeline() {
        return Optional.empty();
    }

    /** Answers as the service stood strictly before an event's time. The same question must always get the same answer. */
    default Optional<View<K, W>> history() {
        return Optional.empty();
    }

    /** Answers as the service stands now, whatever the event's time. The batch platform cannot use this. */
    default Optional<View<K, W>> present() {
        return Optional.empty();
    }

    /** The prefix of {@code wanted} for which the history is complete. A batch run leaves later events waiting. */
    default DateRange available(DateRange wanted) throws IOException {
        return wanted;
    }

    /** What the batch and memory platforms consult in this service's place. */
    default Service<K, W> batchSide() {
        return this;
    }

    /** What a topology consults in this service's place. */
    default Service<K, W> onlineSide() {
        return this;
    }

    /** One way to consult a service. Each task opens its own lookup. */
    @FunctionalInterface
    interface View<K, W> {
        Lookup<K, W> open() throws IOException;
    }
}
