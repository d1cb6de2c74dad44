package dev.tallybird.internal.carry;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Carries the JDK's immutable values that Java serialization refuses, or is slow with in bulk. */
final class ValueSerializer extends PartsSerializer {
    private static final Set<Class<?>> TYPES = Set.copyOf(List.of(
            Optional.class,
            UUID.class,
            List.of().getClass(),
            List.of(0).getClass(),
            Set.of().getClass(),
            Set.of(0).getClass(),
            Map.of().getClass(),
            Map.of(0, 0).getClass(),
            Map.entry(0, 0).getClass(),
            Path.of("").getClass()));

    static boolean handles(Class<?> type) {
        return TYPES.contains(type);
    }

    @Override
    public void write(Kryo kryo, Output output, Object value) {
        if (value instanceof List<?> list) {
            output.writeBoolean(acceptsNull(list));
        }
        writeParts(kryo, output, partsOf(value));
    }

    @Override
    public Object read(Kryo kryo, Input input, Class<?> type) {
        if (List.class.isAssignableFrom(type)) {
            return input.readBoolean()
                    ? Arrays.stream(readParts(kryo, input)).toList()
                    : List.of(readParts(kryo, input));
        }
        Object[] parts = readParts(kryo, input);
        if (type == Optional.class) {
            return Optional.ofNullable(parts[0]);
        } else if (type == UUID.class) {
            return new UUID((Long) parts[0], (Long) parts[1]);
        } else if (Set.class.isAssignableFrom(type)) {
            return Set.of(parts);
        } else if (Map.class.isAssignableFrom(type)) {
            return Map.copyOf(putAll(new HashMap<>(), parts));
        }
        return Path.class.isAssignableFrom(type) ? Path.of((String) parts[0]) : Map.entry(parts[0], parts[1]);
    }

    private static @Nullable Object[] partsOf(Object value) {
        if (value instanceof Optional<?> optional) {
            return new @Nullable Object[] {optional.orElse(null)};
        } else if (value instanceof UUID id) {
            return new Object[] {id.getMostSignificantBits(), id.getLeastSignificantBits()};
        } else if (value instanceof Collection<?> collection) {
            return collection.toArray();
        } else if (value instanceof Map<?, ?> map) {
            return keysAndValues(map);
        } else if (value instanceof Map.Entry<?, ?> entry) {
            return new Object[] {entry.getKey(), entry.getValue()};
        }
        return new Object[] {value.toString()};
    }

    /** Lists from {@code Stream.toList} and {@code List.of} share a class, and differ only in this. */
    @SuppressWarnings("ReturnValueIgnored")
    private static boolean acceptsNull(List<?> list) {
        try {
            list.contains(null);
            return true;
        } catch (NullPointerException e) {
            return false;
        }
    }
}
