package dev.tallybird.producer;

import dev.tallybird.Change;

/** A sum, and the stream of its changes. It can end a job, or go on. */
public final class Summed<K, V> extends KeyedProducer<K, Change<V>> implements Tail {
    Summed(Node node) {
        super(node);
    }

    /**
     * The pairs that are added, each at its event's time. This is cheaper than taking {@link Change#delta} of each change: it
     * needs no earlier totals, so nothing waits for the sum, and a late event is no reason to compute anything afresh.
     */
    public KeyedProducer<K, V> deltas() {
        return new KeyedProducer<>(then(new Operation.Deltas()));
    }

    @Override
    public Summed<K, V> name(String name) {
        return new Summed<>(node().named(name));
    }
}
