package dev.tallybird.algebra;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

record MapSum<K, V>(Codec<K> keyCodec, Semigroup<V> values) implements Monoid<Map<K, V>> {
    @Override
    public String id() {
        return "map<" + values.id() + ">";
    }

    @Override
    public Codec<Map<K, V>> codec() {
        return Codecs.map(keyCodec, values.codec());
    }

    @Override
    public Map<K, V> zero() {
        return Map.of();
    }

    @Override
    public Map<K, V> plus(Map<K, V> older, Map<K, V> newer) {
        return sumAll(List.of(older, newer));
    }

    @Override
    public boolean isCommutative() {
        return values.isCommutative();
    }

    @Override
    public Accumulator<Map<K, V>> newAccumulator() {
        return new InPlace<>(new KeyTables<>(keyCodec), values.newAccumulator());
    }

    private record InPlace<K, V>(KeyTables<K> keys, Accumulator<V> values) implements Accumulator<Map<K, V>> {
        @Override
        public long start(Map<K, V> value) {
            return add(keys.newTable(), value);
        }

        @Override
        public long add(long state, Map<K, V> newer) {
            for (Map.Entry<K, V> entry : newer.entrySet()) {
                KeyTables.Key key = keys.put(state, entry.getKey());
                key.state = key.hasState ? values.add(key.state, entry.getValue()) : values.start(entry.getValue());
                key.hasState = true;
            }
            return state;
        }

        @Override
        public long startEncoded(ByteReader value) {
            return addEncoded(keys.newTable(), value);
        }

        @Override
        public long addEncoded(long state, ByteReader newer) {
            while (newer.readByte() != KeyTables.END) {
                KeyTables.Key key = keys.putEncoded(state, newer);
                key.state = key.hasState ? values.addEncoded(key.state, newer) : values.startEncoded(newer);
                key.hasState = true;
            }
            return state;
        }

        @Override
        public Map<K, V> get(long state) {
            var map = new LinkedHashMap<K, V>();
            keys.forEach(state, (decoded, key) -> map.put(decoded, values.get(key.state)));
            return Collections.unmodifiableMap(map);
        }

        @Override
        public void write(long state, ByteWriter out) {
            keys.write(state, out, key -> values.write(key.state, out));
        }

        @Override
        public long footprint() {
            return keys.footprint() + values.footprint();
        }

        @Override
        public void clear() {
            keys.clear();
            values.clear();
        }
    }
}
