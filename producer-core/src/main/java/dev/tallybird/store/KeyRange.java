package dev.tallybird.store;

import dev.tallybird.TallybirdException;
import dev.tallybird.cell.KeyBounds;
import dev.tallybird.codec.Codec;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Some of a store's keys, which lie together in the order of their encoded bytes. A read of them does not touch the others. */
public final class KeyRange<K> {
    private final Function<Codec<K>, KeyBounds> bounds;
    private final Predicate<? super K> filter;

    private KeyRange(Function<Codec<K>, KeyBounds> bounds, Predicate<? super K> filter) {
        this.bounds = bounds;
        this.filter = filter;
    }

    public static <K> KeyRange<K> all() {
        return encoded(KeyBounds.ALL);
    }

    /** The text keys that start with some text, or the list keys that start with some elements. Of any other kind, that one key. */
    public static <K> KeyRange<K> startingWith(K start) {
        return new KeyRange<>(codec -> KeyBounds.startingWith(codec.prefix(start)), key -> true);
    }

    /** The record keys whose first component is {@code value}. The read fails unless that component has this codec. */
    public static <K, C> KeyRange<K> withFirst(Codec<C> codec, C value) {
        return new KeyRange<>(
                keyCodec -> {
                    if (!keyCodec.id().matches("record\\([^:]+:" + Pattern.quote(codec.id()) + "[,)].*")) {
                        throw new TallybirdException(
                                "the keys are " + keyCodec.id() + ", not records that start with a " + codec.id());
                    }
                    return KeyBounds.startingWith(codec.encode(value));
                },
                key -> true);
    }

    /** The keys from one up to but not including another. {@link Codecs} says which codecs keep their values' order. */
    public static <K> KeyRange<K> between(K from, K to) {
        return new KeyRange<>(codec -> new KeyBounds(codec.encode(from), codec.encode(to)), key -> true);
    }

    /** The keys whose bytes are within {@code bounds}. */
    public static <K> KeyRange<K> encoded(KeyBounds bounds) {
        return new KeyRange<>(codec -> bounds, key -> true);
    }

    /** Those of these keys that meet a condition. The values of the others are not decoded. */
    public KeyRange<K> where(Predicate<? super K> condition) {
        return new KeyRange<>(bounds, key -> filter.test(key) && condition.test(key));
    }

    /** Where these keys lie when {@code codec} writes them. */
    public KeyBounds boundsIn(Codec<K> codec) {
        return bounds.apply(codec);
    }

    /** Whether a key within the bounds meets every condition. */
    public boolean admits(K key) {
        return filter.test(key);
    }
}
