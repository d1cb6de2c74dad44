package dev.tallybird.producer;

import dev.tallybird.Pair;
import dev.tallybird.function.ToPairs;

record EachPair<K, V>() implements ToPairs<Pair<K, V>, K, V> {
    @Override
    public void apply(Pair<K, V> pair, Emitter<K, V> out) {
        out.emit(pair.key(), pair.value());
    }
}
