package dev.tallybird;

import dev.tallybird.algebra.Semigroup;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.Codec;
import dev.tallybird.time.Batcher;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/** What a store holds, declared once for both layers and their readers. */
public record StoreSchema<K, V>(
        String name, Codec<K> keyCodec, Semigroup<V> semigroup, Batcher batcher, Expiry<K> expiry)
        implements Serializable {
    /** The most bytes that an encoded key may take. */
    public static final int MAX_KEY_BYTES = 1 << 20;

    public static <K, V> StoreSchema<K, V> of(String name, Codec<K> keyCodec, Semigroup<V> semigroup, Batcher batcher) {
        return new StoreSchema<>(name, keyCodec, semigroup, batcher, Expiry.never());
    }

    /** This schema, with keys that are given up in time. A store that expires keys needs an offline layer, and batches that end. */
    public StoreSchema<K, V> expiring(Expiry<K> rule) {
        if (!rule.id().isEmpty() && batcher.equals(Batcher.single())) {
            throw new IllegalArgumentException(
                    "store '" + name + "' has one batch for all time, in which every key would expire at once");
        }
        return new StoreSchema<>(name, keyCodec, semigroup, batcher, rule);
    }

    /** Whether any key is ever given up. */
    public boolean expires() {
        return !expiry.id().isEmpty();
    }

    /** What a store records of its schema, in a fixed order. */
    public Map<String, String> signature() {
        var signature = new LinkedHashMap<String, String>();
        signature.put("name", name);
        signature.put("key codec", keyCodec.id());
        signature.put("semigroup", semigroup.id());
        signature.put("value codec", semigroup.codec().id());
        signature.put("batcher", batcher.id());
        if (expires()) {
            signature.put("retention", expiry.id());
        }
        return signature;
    }

    /**
     * Checks the {@link #signature} that the store at {@code location} recorded.
     *
     * @throws TallybirdException naming each difference
     */
    public void requireSignature(Map<String, String> stored, String location) {
        var differences = new ArrayList<String>();
        Map<String, String> wanted = signature();
        wanted.putIfAbsent("retention", "none");
        wanted.forEach((part, expected) -> {
            String found = stored.getOrDefault(part, "none");
            if (!expected.equals(found)) {
                differences.add("its " + part + " is '" + found + "', not '" + expected + "'");
            }
        });
        if (!differences.isEmpty()) {
            throw new TallybirdException("the store at " + location + " has another schema: "
                    + String.join("; ", differences) + ". Use the job that wrote it, or another location");
        }
    }

    /** Tries the key codec on one key. One that reads on to the end of its input would have keys sorted and found wrongly. */
    public void requireSelfDelimiting(K sample) {
        byte[] encoded = keyCodec.encode(sample);
        var followed = new ByteReader(Arrays.copyOf(encoded, encoded.length + 1));
        keyCodec.read(followed);
        if (followed.remaining() != 1) {
            throw new TallybirdException(
                    "the key codec '" + keyCodec.id()
                            + "' does not read back exactly the bytes that it wrote; give its encoding a length or an end mark");
        }
    }

    /** Refuses a key whose encoding is longer than {@link #MAX_KEY_BYTES}. */
    public static void requireKeyFits(int encodedLength) {
        if (encodedLength > MAX_KEY_BYTES) {
            throw new TallybirdException("a key of " + encodedLength + " bytes is over the limit of " + MAX_KEY_BYTES);
        }
    }
}
