package dev.tallybird.producer;

import dev.tallybird.Joined;
import dev.tallybird.Pair;
import dev.tallybird.function.Condition;
import dev.tallybird.function.Fn;
import dev.tallybird.function.ToPairs;
import dev.tallybird.service.Service;
import dev.tallybird.store.Store;
import java.util.Iterator;
import java.util.function.Function;

/** A stream of pairs, which can be summed and joined by key. */
public sealed class KeyedProducer<K, V> extends Producer<Pair<K, V>> permits Summed {
    KeyedProducer(Node node) {
        super(node);
    }

    /** Adds each pair into {@code store}, as {@link Producer#sumByKey(Store, ToPairs)} does. */
    public Summed<K, V> sumByKey(Store<K, V> store) {
        return new Summed<>(then(Operation.Sum.ofPairs(store)));
    }

    /**
     * Looks each key up in {@code service}, and keeps the pairs that find nothing too. A service with a history answers as
     * it stood strictly before the event's time. Any other answers from the present, and cannot be joined in batch.
     *
     * <p>The service may be a store of the same job. The results may even be summed into that store, through operators that cannot
     * change a key; each event then sees what those before it added, even at the same instant.
     */
    public <W> KeyedProducer<K, Joined<V, W>> leftJoin(Service<K, W> service) {
        return new KeyedProducer<>(then(new Operation.LeftJoin<>(service)));
    }

    public Producer<K> keys() {
        return map(Pair::key);
    }

    public Producer<V> values() {
        return map(Pair::value);
    }

    /** Exchanges each pair's key and value. */
    public KeyedProducer<V, K> swap() {
        return mapToPair(pair -> Pair.of(pair.value(), pair.key()));
    }

    public <J> KeyedProducer<J, V> mapKeys(Fn<? super K, ? extends J> function) {
        return mapToPair(pair -> Pair.of(function.apply(pair.key()), pair.value()));
    }

    public <U> KeyedProducer<K, U> mapValues(Fn<? super V, ? extends U> function) {
        return new KeyedProducer<>(then(new Operation.Transform<Pair<K, V>, Pair<K, U>>(
                pair -> Pair.of(pair.key(), function.apply(pair.value())), true)));
    }

    /** Emits each pair's value once under every key that {@code function} gives for its key. */
    public <J> KeyedProducer<J, V> flatMapKeys(Fn<? super K, ? extends Iterable<? extends J>> function) {
        return keyed(flatMap(pair -> eachOf(function.apply(pair.key()), key -> Pair.<J, V>of(key, pair.value()))));
    }

    /** Emits each pair's key with every value that {@code function} gives for its value. */
    public <U> KeyedProducer<K, U> flatMapValues(Fn<? super V, ? extends Iterable<? extends U>> function) {
        return new KeyedProducer<>(then(new Operation.FlatMap<Pair<K, V>, Pair<K, U>>(
                pair -> eachOf(function.apply(pair.value()), value -> Pair.<K, U>of(pair.key(), value)), true)));
    }

    public KeyedProducer<K, V> filterKeys(Condition<? super K> condition) {
        return filter(pair -> condition.test(pair.key()));
    }

    public KeyedProducer<K, V> filterValues(Condition<? super V> condition) {
        return filter(pair -> condition.test(pair.value()));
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

    /** A lazy view, so that a long expansion is never held in memory. */
    private static <A, B> Iterable<B> eachOf(Iterable<? extends A> elements, Function<A, B> function) {
        return () -> new Iterator<>() {
            private final Iterator<? extends A> rest = elements.iterator();

            @Override
            public boolean hasNext() {
                return rest.hasNext();
            }

            @Override
            public B next() {
                return function.apply(rest.next());
            }
        };
    }
}
