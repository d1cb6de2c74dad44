package dev.tallybird.algebra;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The keys of many running sets or maps. They are kept and compared encoded, as stores do, so that keys such as 1.0 and 1.00,
 * or two equal arrays, are one key before they are stored as well as after.
 */
final class KeyTables<K> {
    /** In the encoding of a collection, precedes each element. */
    static final int MORE = 1;

    /** In the encoding of a collection, follows the last element. */
    static final int END = 0;

    private static final int BYTES_PER_TABLE = 80;
    private static final int BYTES_PER_KEY = 92;

    private final Codec<K> codec;
    private final List<Map<Key, Key>> tables = new ArrayList<>();
    private final ByteWriter encoded = new ByteWriter();
    private final Key probe = new Key();
    private long footprint;

    KeyTables(Codec<K> codec) {
        this.codec = codec;
    }

    long newTable() {
        tables.add(new HashMap<>(2));
        footprint += BYTES_PER_TABLE;
        return tables.size() - 1L;
    }

    /** Finds a key in a table, adding it if need be. */
    Key put(long table, K key) {
        encoded.clear();
        codec.write(key, encoded);
        return putProbe(table);
    }

    Key putEncoded(long table, ByteReader key) {
        encoded.clear();
        key.copyValue(codec, encoded);
        return putProbe(table);
    }

    /** Shows a table's keys in the order of their bytes. */
    void forEach(long table, BiConsumer<K, Key> action) {
        sorted(table).forEach(key -> action.accept(codec.decode(key.bytes), key));
    }

    /** Writes a table as a collection, letting the caller write what follows each key. */
    void write(long table, ByteWriter out, Consumer<Key> afterKey) {
        for (Key key : sorted(table)) {
            out.writeByte(MORE);
            out.writeBytes(key.bytes);
            afterKey.accept(key);
        }
        out.writeByte(END);
    }

    long footprint() {
        return footprint;
    }

    void clear() {
        tables.clear();
        footprint = 0;
    }

    private List<Key> sorted(long table) {
        var keys = new ArrayList<>(tables.get((int) table).keySet());
        Collections.sort(keys);
        return keys;
    }

    private Key putProbe(long table) {
        Map<Key, Key> keys = tables.get((int) table);
        Key key = keys.get(probe.pointAt(encoded.array(), encoded.size()));
        if (key == null) {
            key = new Key().pointAt(encoded.toByteArray(), encoded.size());
            keys.put(key, key);
            footprint += BYTES_PER_KEY + encoded.size();
        }
        return key;
    }

    /** A key's bytes, with room for the state of a map's value. Being comparable keeps colliding keys quick to find. */
    static final class Key implements Comparable<Key> {
        private static final byte[] NO_BYTES = {};

        boolean hasState;
        long state;
        private byte[] bytes = NO_BYTES;
        private int length;

        private Key pointAt(byte[] newBytes, int newLength) {
            bytes = newBytes;
            length = newLength;
            return this;
        }

        @Override
        public int compareTo(Key other) {
            return Arrays.compareUnsigned(bytes, 0, length, other.bytes, 0, other.length);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && compareTo(key) == 0;
        }

        @Override
        public int hashCode() {
            // The usual multiplier, 31, is smaller than a byte, so encoded numbers would collide in droves.
            int hash = 0;
            for (int i = 0; i < length; i++) {
                hash = (hash + bytes[i]) * 0x9E3779B1;
            }
            return hash;
        }
    }
}
