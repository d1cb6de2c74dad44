package dev.tallybird.internal.carry;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A record's constructor and fields. Fields are read directly, since an accessor may return something else. */
final class RecordShape {
    private final Field[] fields;
    private final Constructor<?> constructor;

    RecordShape(Class<?> type) {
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

    int size() {
        return fields.length;
    }

    Field field(int index) {
        return fields[index];
    }

    Constructor<?> constructor() {
        return constructor;
    }

    /** Only numbers and text are compared: a defensive copy of anything else need not equal its original. */
    void requireUnchanged(int index, @Nullable Object given, @Nullable Object kept) {
        Field field = fields[index];
        if ((field.getType().isPrimitive() || given instanceof String || given instanceof BigDecimal)
                && !Objects.equals(given, kept)) {
            throw new Refusal("the constructor of " + field.getDeclaringClass().getSimpleName() + " changes "
                    + field.getName() + " each time it runs; do that in a factory method");
        }
    }
}
