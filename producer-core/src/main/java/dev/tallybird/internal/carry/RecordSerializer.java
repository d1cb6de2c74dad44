package dev.tallybird.internal.carry;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rebuilds a record through its constructor. It reads the fields, since an accessor may return something else. */
final class RecordSerializer extends PartsSerializer {
    private final Field[] fields;
    private final Constructor<?> constructor;

    RecordSerializer(Class<?> type) {
        RecordComponent[] components = type.getRecordComponents();
        var types = new Class<?>[components.length];
        fields = new Field[components.length];
        try {
            for (int i = 0; i < components.length; i++) {
                types[i] = components[i].getType();
                fields[i] = type.getDeclaredField(components[i].getName());
                fields[i].setAccessible(true);
            }
            constructor = type.getDeclaredConstructor(types);
            constructor.setAccessible(true);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void write(Kryo kryo, Output output, Object value) {
        for (Field field : fields) {
            kryo.writeClassAndObject(output, Anatomy.valueOf(field, value));
        }
    }

    @Override
    public Object read(Kryo kryo, Input input, Class<?> type) {
        var parts = new Object[fields.length];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = kryo.readClassAndObject(input);
        }
        try {
            Object copy = constructor.newInstance(parts);
            for (int i = 0; i < parts.length; i++) {
                requireUnchanged(fields[i], copy, parts[i]);
            }
            return copy;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Only numbers and text are compared: a defensive copy of anything else need not equal its original. */
    private static void requireUnchanged(Field field, Object copy, @Nullable Object part) {
        if ((field.getType().isPrimitive() || part instanceof String || part instanceof BigDecimal)
                && !Objects.equals(part, Anatomy.valueOf(field, copy))) {
            throw new Refusal("the constructor of " + copy.getClass().getSimpleName() + " changes " + field.getName()
                    + " each time it runs; do that in a factory method");
        }
    }
}
