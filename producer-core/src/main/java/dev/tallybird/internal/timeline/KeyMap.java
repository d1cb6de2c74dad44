package dev.tallybird.internal.timeline;

import static java.util.Objects.requireNonNull;

import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A map whose keys are equal when their codec says so. Owned by one thread. */
sealed interface KeyMap<K, V> {
    static <K, V> KeyMap<K, V> of(Codec<K> codec) {
        if (codec.id().equals(Codecs.longs().id())
                || codec.id().equals(Codecs.ints().id())) {
            return new OfNumbers<>();
        }
        return new Hashed<>(
                codec.id().equals(Codecs.string().id()) ? key -> key : key -> ByteBuffer.wrap(codec.encode(key)),
                new HashMap<>());
    }

    @Nullable
    V get(K key);

    void put(K key, V value);

    /** For keys that {@code identity} turns into objects with the right {@code equals}. */
    record Hashed<K, V>(Function<K, Object> identity, Map<Object, V> map) implements KeyMap<K, V> {
        @Override
        public @Nullable V get(K key) {
            return map.get(identity.apply(key));
        }

        @Override
        public void put(K key, V value) {
            map.put(identity.apply(key), value);
        }
    }

    /** Open addressing, so a lookup waits for memory once, where a {@link HashMap} waits for a bucket, a node and a boxed key. */
    final class OfNumbers<K, V> implements KeyMap<K, V> {
        // Drawn afresh, so that no particular keys always collide.
        private final long multiplier = ThreadLocalRandom.current().nextLong() | 1;
        private long[] keys = new long[16];
        private @Nullable Object[] values = new Object[16];
        private int size;

        @Override
        @SuppressWarnings("unchecked") // Only put stores into values.
        public @Nullable V get(K key) {
            return (V) values[slotOf(numberOf(key))];
        }

        @Override
        public void put(K key, V value) {
            if (place(numberOf(key), requireNonNull(value)) && ++size > keys.length / 2) {
                grow();
            }
        }

        private long numberOf(K key) {
            return ((Number) requireNonNull(key)).longValue();
        }

        /** Returns whether the key is new. */
        private boolean place(long key, Object value) {
            int slot = slotOf(key);
            boolean isNew = values[slot] == null;
            keys[slot] = key;
            values[slot] = value;
            return isNew;
        }

        private int slotOf(long key) {
            int mask = keys.length - 1;
            long mixed = key * multiplier;
            int slot = (int) (((mixed ^ (mixed >>> 32)) * 0x9e37_79b9_7f4a_7c15L) >>> 32) & mask;
            while (values[slot] != null && keys[slot] != key) {
                slot = (slot + 1) & mask;
            }
            return slot;
        }

        private void grow() {
            long[] oldKeys = keys;
            @Nullable Object[] oldValues = values;
            keys = new long[Math.multiplyExact(2, oldKeys.length)];
            values = new Object[keys.length];
            for (int slot = 0; slot < oldKeys.length; slot++) {
                Object value = oldValues[slot];
                if (value != null) {
                    place(oldKeys[slot], value);
                }
            }
        }
    }
}
