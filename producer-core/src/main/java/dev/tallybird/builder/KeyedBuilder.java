package dev.tallybird.builder;

import dev.tallybird.Joined;
import dev.tallybird.Pair;
import dev.tallybird.function.Condition;
import dev.tallybird.function.Fn;
import dev.tallybird.option.Option;
import dev.tallybird.producer.Producer;
import dev.tallybird.service.Service;
import dev.tallybird.sink.Sink;
import dev.tallybird.store.HybridStore;
import dev.tallybird.store.Store;

/** A builder of pairs, which can be joined and summed by key. */
public final class KeyedBuilder<K, V> extends SourceBuilder<Pair<K, V>> {
    KeyedBuilder(SourceBuilder<Pair<K, V>> pairs) {
        super(pairs.link, pairs.segment);
    }

    /** Ends the segment, and adds each pair into {@code store}, such as a {@link HybridStore}. */
    public CompletedBuilder<K, V> groupAndSumTo(Store<K, V> store) {
        return summed(store, pairs -> Producer.keyed(pairs).sumByKey(store));
    }

    public <W> KeyedBuilder<K, Joined<V, W>> leftJoin(Service<K, W> service) {
        return new KeyedBuilder<>(then(pairs -> Producer.keyed(pairs).leftJoin(service)));
    }

    public <U> KeyedBuilder<K, U> mapValues(Fn<? super V, ? extends U> function) {
        return new KeyedBuilder<>(then(pairs -> Producer.keyed(pairs).<U>mapValues(function)));
    }

    @Override
    public KeyedBuilder<K, V> set(Option option) {
        return new KeyedBuilder<>(super.set(option));
    }

    @Override
    public KeyedBuilder<K, V> name(String name) {
        return new KeyedBuilder<>(super.name(name));
    }

    @Override
    public KeyedBuilder<K, V> filter(Condition<? super Pair<K, V>> condition) {
        return new KeyedBuilder<>(super.filter(condition));
    }

    @Override
    public KeyedBuilder<K, V> write(Sink<? super Pair<K, V>> sink) {
        return new KeyedBuilder<>(super.write(sink));
    }

    @Override
    public KeyedBuilder<K, V> merge(SourceBuilder<? extends Pair<K, V>> other) {
        return new KeyedBuilder<>(super.merge(other));
    }
}
