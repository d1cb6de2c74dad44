package dev.tallybird.codec;

import dev.tallybird.codec.internal.Records;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Finds the codec for a record component's declared type. */
final class CodecDerivation {
    private static final Map<Type, Codec<?>> SCALARS = Map.ofEntries(
            Map.entry(String.class, Codecs.string()),
            Map.entry(long.class, Codecs.longs()),
            Map.entry(Long.class, Codecs.longs()),
            Map.entry(int.class, Codecs.ints()),
            Map.entry(Integer.class, Codecs.ints()),
            Map.entry(double.class, Codecs.doubles()),
            Map.entry(Double.class, Codecs.doubles()),
            Map.entry(boolean.class, Codecs.booleans()),
            Map.entry(Boolean.class, Codecs.booleans()),
            Map.entry(BigDecimal.class, Codecs.decimal()),
            Map.entry(BigInteger.class, Codecs.bigInteger()),
            Map.entry(Instant.class, Codecs.instant()),
            Map.entry(byte[].class, Codecs.bytes()));

    private final Set<Class<?>> enclosingRecords = new HashSet<>();

    private CodecDerivation() {}

    static <R> Codec<R> forRecord(Class<R> type, Map<String, ? extends Codec<?>> given) {
        if (!given.isEmpty()) {
            requireKnownNames(type, given.keySet());
        }
        return new CodecDerivation().deriveRecord(type, given);
    }

    private static void requireKnownNames(Class<?> type, Set<String> names) {
        List<String> known = Arrays.stream(type.getRecordComponents())
                .map(RecordComponent::getName)
                .toList();
        for (String name : new TreeSet<>(names)) {
            if (!known.contains(name)) {
                throw new IllegalArgumentException(
                        type.getSimpleName() + " has no component '" + name + "'; it has " + known);
            }
        }
    }

    private <R> Codec<R> deriveRecord(Class<R> type, Map<String, ? extends Codec<?>> given) {
        if (!enclosingRecords.add(type)) {
            throw new IllegalArgumentException(
                    "cannot derive a codec for " + type.getSimpleName() + ": it contains itself");
        }
        var components = new ArrayList<Codec<?>>();
        for (RecordComponent component : type.getRecordComponents()) {
            Codec<?> codec = given.get(component.getName());
            Type declared = component.getGenericType();
            if (codec != null && !CodecTypes.fits(codec, declared)) {
                throw new IllegalArgumentException(Records.place(component) + " has the type " + declared.getTypeName()
                        + ", but was given something for '" + codec.id() + "'");
            }
            components.add(codec != null ? codec : derive(declared, Records.place(component)));
        }
        enclosingRecords.remove(type);
        return new RecordCodec<>(type, components);
    }

    private Codec<?> derive(Type type, String place) {
        Codec<?> scalar = SCALARS.get(type);
        if (scalar != null) {
            return scalar;
        }
        if (type instanceof Class<?> plain && plain.isRecord()) {
            return deriveRecord(plain, Map.of());
        }
        if (type instanceof Class<?> plain && plain.isEnum()) {
            return deriveEnum(plain);
        }
        if (type instanceof ParameterizedType generic) {
            Type container = generic.getRawType();
            Type[] arguments = generic.getActualTypeArguments();
            if (container.equals(List.class)) {
                return Codecs.list(derive(arguments[0], place));
            } else if (container.equals(Set.class)) {
                return Codecs.set(derive(arguments[0], place));
            } else if (container.equals(Optional.class)) {
                return Codecs.optional(derive(arguments[0], place));
            } else if (container.equals(Map.class)) {
                return Codecs.map(derive(arguments[0], place), derive(arguments[1], place));
            }
        }
        throw new IllegalArgumentException("cannot derive a codec for " + place + ": " + type.getTypeName()
                + " has no built-in codec; change its type or implement Codec");
    }

    @SuppressWarnings("unchecked") // The caller has checked that it is an enum.
    private static <E extends Enum<E>> Codec<E> deriveEnum(Class<?> type) {
        return Codecs.enumOf((Class<E>) type);
    }
}
