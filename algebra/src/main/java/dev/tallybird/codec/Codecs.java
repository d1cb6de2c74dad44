package dev.tallybird.codec;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The built-in codecs. None accepts null. Text, longs, ints, doubles, instants, and records of them sort as their values do. */
public final class Codecs {
    private Codecs() {}

    public static Codec<String> string() {
        return ScalarCodecs.STRING;
    }

    public static Codec<Long> longs() {
        return ScalarCodecs.LONG;
    }

    public static Codec<Integer> ints() {
        return ScalarCodecs.INT;
    }

    /** Doubles, equal as {@link Double#equals} has it: all NaNs are one key, and 0.0 and -0.0 are two. */
    public static Codec<Double> doubles() {
        return ScalarCodecs.DOUBLE;
    }

    public static Codec<Boolean> booleans() {
        return ScalarCodecs.BOOLEAN;
    }

    /** Decimals without their trailing zeros, so that 1.0 and 1.00 are one key. */
    public static Codec<BigDecimal> decimal() {
        return ScalarCodecs.DECIMAL;
    }

    public static Codec<BigInteger> bigInteger() {
        return ScalarCodecs.BIG_INTEGER;
    }

    public static Codec<Instant> instant() {
        return ScalarCodecs.INSTANT;
    }

    /** Byte arrays, equal when their contents are. */
    public static Codec<byte[]> bytes() {
        return ScalarCodecs.BYTES;
    }

    /** An enum by its constants' names, so that they may be reordered. */
    public static <E extends Enum<E>> Codec<E> enumOf(Class<E> type) {
        return new EnumCodec<>(type);
    }

    public static <T> Codec<Optional<T>> optional(Codec<T> value) {
        return new ContainerCodecs.OfOptional<>(value);
    }

    /** Lists. Those that share their first elements share their first bytes. */
    public static <T> Codec<List<T>> list(Codec<T> element) {
        return new ContainerCodecs.OfList<>(element);
    }

    /** Sets, whatever their iteration order. */
    public static <T> Codec<Set<T>> set(Codec<T> element) {
        return new ContainerCodecs.OfSet<>(element);
    }

    /** Maps, whatever their iteration order. */
    public static <K, V> Codec<Map<K, V>> map(Codec<K> key, Codec<V> value) {
        return new ContainerCodecs.OfMap<>(key, value);
    }

    /**
     * Derives a codec from a record's components, which may be of any type that this class has a codec for. The id
     * holds the components' names and types, but not the record's own name.
     *
     * @throws IllegalArgumentException naming the component that has no codec
     */
    public static <R extends Record> Codec<R> record(Class<R> type) {
        return CodecDerivation.forRecord(type, Map.of());
    }

    /**
     * Like {@link #record(Class)}, but takes the codecs of some components by name.
     *
     * @throws IllegalArgumentException if a name is no component's, or a codec is evidently for another type
     */
    public static <R extends Record> Codec<R> record(Class<R> type, Map<String, ? extends Codec<?>> components) {
        return CodecDerivation.forRecord(type, components);
    }
}
