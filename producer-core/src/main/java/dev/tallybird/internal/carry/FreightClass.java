package dev.tallybird.internal.carry;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.RecordComponent;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A record or an enum, as {@link Freight} takes it apart and rebuilds it. */
final class FreightClass {
    private static final long FNV_BASIS = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;

    private final Class<?> type;
    private final byte[] name;
    private final long fingerprint;
    private final Map<String, Object> constants = new HashMap<>();
    private final @Nullable RecordShape shape;
    private final @Nullable MethodHandle constructor;
    private final MethodHandle[] getters;

    FreightClass(Class<?> type) {
        this.type = type;
        name = type.getName().getBytes(StandardCharsets.UTF_8);
        fingerprint = fingerprintOf(type);
        if (type.isEnum()) {
            for (Object constant : type.getEnumConstants()) {
                constants.put(((Enum<?>) constant).name(), constant);
            }
            shape = null;
            constructor = null;
            getters = new MethodHandle[0];
            return;
        }
        shape = new RecordShape(type);
        getters = new MethodHandle[shape.size()];
        try {
            var lookup = MethodHandles.lookup();
            for (int i = 0; i < getters.length; i++) {
                getters[i] = lookup.unreflectGetter(shape.field(i)).asType(MethodType.genericMethodType(1));
            }
            constructor = lookup.unreflectConstructor(shape.constructor())
                    .asFixedArity()
                    .asType(MethodType.genericMethodType(getters.length))
                    .asSpreader(Object[].class, getters.length);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    Class<?> type() {
        return type;
    }

    /** The class's name in UTF-8. */
    byte[] name() {
        return name;
    }

    /** A hash of the class's name, and of its components' names and types. */
    long fingerprint() {
        return fingerprint;
    }

    Object constant(String constantName) {
        Object constant = constants.get(constantName);
        if (constant == null) {
            throw new Refusal(type.getName() + " no longer has the constant " + constantName);
        }
        return constant;
    }

    void writeRecord(Object value, ByteWriter out, Freight freight) {
        for (int i = 0; i < getters.length; i++) {
            freight.writePart(component(value, i), out);
        }
    }

    Object readRecord(ByteReader in, Freight freight) {
        @Nullable Object[] parts = new Object[getters.length];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = freight.readPart(in);
        }
        Object copy;
        try {
            copy = (Object) requireNonNull(constructor).invokeExact(parts);
        } catch (Throwable e) {
            throw unchecked(e);
        }
        for (int i = 0; i < parts.length; i++) {
            requireNonNull(shape).requireUnchanged(i, parts[i], component(copy, i));
        }
        return copy;
    }

    private @Nullable Object component(Object value, int index) {
        try {
            return (Object) getters[index].invokeExact(value);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    private RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        var refusal = new Refusal(type.getName() + " refuses its components: " + Refusal.reason(thrown));
        refusal.addSuppressed(thrown);
        return refusal;
    }

    private static long fingerprintOf(Class<?> type) {
        var text = new StringBuilder(type.getName());
        if (type.isRecord()) {
            text.append('(');
            for (RecordComponent component : type.getRecordComponents()) {
                String plain = component.getType().descriptorString();
                text.append(component.getName()).append(':');
                text.append(requireNonNullElse(component.getGenericSignature(), plain));
                text.append(',');
            }
        }
        long hash = FNV_BASIS;
        for (byte next : text.toString().getBytes(StandardCharsets.UTF_8)) {
            hash = (hash ^ (next & 0xFF)) * FNV_PRIME;
        }
        return hash;
    }
}
