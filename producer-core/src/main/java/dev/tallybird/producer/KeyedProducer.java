package dev.tallybird.producer;

import dev.tallybird.Joined;
import dev.tallybird.Pair;
import dev.tallybird.function.Condition;
import dev.tallybird.function.ToPairs;
import dev.tallybird.service.Service;
import dev.tallybird.store.Store;

/** A stream of pairs, which can be summed and joined by key. */
public final class KeyedProducer<K, V> extends Producer<Pair<K, V>> {
    KeyedProducer(Node node) {
        super(node);
    }

    /** Adds each pair into {@code store}, as {@link Producer#sumByKey(Store, ToPairs)} does. */
    public Tail sumByKey(Store<K, V> store) {
        return sumByKey(store, new EachPair<>());
    }

    /**
     * Looks each key up in {@code service}, and keeps the pairs that find nothing too. A service with a history answers as
     * it stood strictly before the event's time. Any other answers from the present, and cannot be joined in batch.
     */
    public <W> KeyedProducer<K, Joined<V, W>> leftJoin(Service<K, W> service) {
        return new KeyedProducer<>(then(new Operation.LeftJoin<>(service)));
    }

    @Override
    public KeyedProducer<K, V> filter(Condition<? super Pair<K, V>> condition) {
        return keyed(super.filter(condition));
    }

    @Override
    public KeyedProducer<K, V> merge(Producer<? extends Pair<K, V>> other) {
        return keyed(super.merge(other));
    }

    @Override
    public KeyedProducer<K, V> name(String name) {
        return keyed(super.name(name));
    }

    private record EachPair<K, V>() implements ToPairs<Pair<K, V>, K, V> {
        @Override
        public void apply(Pair<K, V> pair, Emitter<K, V> out) {
            out.emit(pair.key(), pair.value());
        }
    }
}
