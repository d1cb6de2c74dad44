package dev.tallybird.internal.carry;

import java.io.Externalizable;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a class is made of, as far as that decides how to carry it. */
final class Anatomy {
    private final Class<?> type;
    private final List<Field> fields = new ArrayList<>();
    private boolean hasHiddenState;
    private boolean hasUnserializableState;
    private boolean hasStreamMethods;
    private boolean writesReplacement;
    private boolean resolves;

    Anatomy(Class<?> type) {
        this.type = type;
        for (Class<?> level = type; level != null && !isStatelessBase(level); level = level.getSuperclass()) {
            inspect(level);
        }
    }

    /** Goes by the loader and not by what is open, so that JVMs with different flags agree. */
    static boolean isInJdk(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
    }

    static @Nullable Object valueOf(Field field, Object holder) {
        try {
            return field.get(holder);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    Class<?> type() {
        return type;
    }

    /** The fields to carry that are declared outside the JDK, in the same order in every JVM. */
    List<Field> fields() {
        return fields;
    }

    /** Whether copying the fields copies the object. Those of an open resource may be handles that mean nothing elsewhere. */
    boolean isPlain() {
        boolean isResource = AutoCloseable.class.isAssignableFrom(type) && !Serializable.class.isAssignableFrom(type);
        return !(hasHiddenState || hasStreamMethods || isReplaced() || isResource || isExternalizable());
    }

    /** Whether Java serialization keeps all of the object. It resets what an unserializable superclass holds. */
    boolean suitsJavaSerialization() {
        return Serializable.class.isAssignableFrom(type)
                && (!hasUnserializableState || isInJdk(type) || writesReplacement || isExternalizable());
    }

    boolean isReplaced() {
        return writesReplacement || resolves;
    }

    private boolean isExternalizable() {
        return Externalizable.class.isAssignableFrom(type);
    }

    private static boolean isStatelessBase(Class<?> level) {
        return level == Object.class
                || level == Record.class
                || level == Number.class
                || (level.getName().startsWith("java.util.Abstract") && !level.isMemberClass());
    }

    private void inspect(Class<?> level) {
        for (Method method : level.getDeclaredMethods()) {
            String name = method.getName();
            if (method.getParameterCount() == 0) {
                writesReplacement |= name.equals("writeReplace");
                resolves |= name.equals("readResolve");
            } else if (name.equals("writeObject") || name.equals("readObject")) {
                Class<?> stream = method.getParameterTypes()[0];
                hasStreamMethods |= stream == ObjectOutputStream.class || stream == ObjectInputStream.class;
            }
        }
        boolean hidden = isInJdk(level);
        var carried = new TreeMap<String, Field>();
        for (Field field : hidden ? new Field[0] : level.getDeclaredFields()) {
            if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
                if (field.trySetAccessible()) {
                    carried.put(field.getName(), field);
                } else {
                    hidden = true;
                }
            }
        }
        fields.addAll(carried.values());
        hasHiddenState |= hidden;
        hasUnserializableState |= (hidden || !carried.isEmpty()) && !Serializable.class.isAssignableFrom(level);
    }
}
