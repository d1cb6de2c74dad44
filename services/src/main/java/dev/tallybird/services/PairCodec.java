package dev.tallybird.services;

import dev.tallybird.Pair;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;

/** A key and then its value. */
record PairCodec<K, V>(Codec<K> key, Codec<V> value) implements Codec<Pair<K, V>> {
    @Override
    public String id() {
        return "pair(" + key.id() + "," + value.id() + ")";
    }

    @Override
    public void write(Pair<K, V> pair, ByteWriter out) {
        key.write(pair.key(), out);
        value.write(pair.value(), out);
    }

    @Override
    public Pair<K, V> read(ByteReader in) {
        return Pair.of(key.read(in), value.read(in));
    }
}
