package dev.tallybird.algebra;

import dev.tallybird.codec.internal.Records;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.RecordComponent;

/** A user's record, whose parts are its components. */
final class RecordShape<R> implements Shape<R> {
    private final Class<R> type;
    private final transient RecordComponent[] components;
    private final transient String[] places;
    private final transient MethodHandle[] accessors;
    private final transient MethodHandle[] wordAccessors;
    private final transient MethodHandle constructor;

    RecordShape(Class<R> type) {
        this.type = type;
        components = type.getRecordComponents();
        int size = components.length;
        places = new String[size];
        accessors = new MethodHandle[size];
        wordAccessors = new MethodHandle[size];
        for (int i = 0; i < size; i++) {
            MethodHandle accessor = Records.accessor(components[i]);
            places[i] = Records.place(components[i]);
            accessors[i] = accessor.asType(MethodType.genericMethodType(1));
            if (isPrimitive(i)) {
                wordAccessors[i] = asWord(accessor);
            }
        }
        constructor = Records.constructor(type)
                .asType(MethodType.genericMethodType(size))
                .asSpreader(Object[].class, size);
    }

    /** Builds a record from a number of answers whose types the compiler could not check. */
    static <R> Mapping<Object[], R> ofAnswers(Class<R> type, int count) {
        var shape = new RecordShape<>(type);
        if (shape.components.length != count) {
            throw new IllegalArgumentException(type.getSimpleName() + " has " + shape.components.length
                    + " components, but was given " + count + " parts");
        }
        return shape::buildChecked;
    }

    @Override
    public Object part(R value, int index) {
        try {
            return Records.requirePresent((Object) accessors[index].invokeExact((Object) value), places[index]);
        } catch (Throwable e) {
            throw Records.unchecked(e);
        }
    }

    @Override
    public R build(Object[] parts) {
        try {
            return type.cast((Object) constructor.invokeExact(parts));
        } catch (Throwable e) {
            throw Records.unchecked(e);
        }
    }

    @Override
    public boolean isPrimitive(int index) {
        return components[index].getType().isPrimitive();
    }

    @Override
    public long word(R value, int index) {
        try {
            return (long) wordAccessors[index].invokeExact((Object) value);
        } catch (Throwable e) {
            throw Records.unchecked(e);
        }
    }

    private R buildChecked(Object[] answers) {
        for (int i = 0; i < answers.length; i++) {
            Class<?> declared = components[i].getType();
            if (!MethodType.methodType(declared).wrap().returnType().isInstance(answers[i])) {
                throw new IllegalArgumentException(places[i] + " has the type " + declared.getTypeName()
                        + ", but its answer is a " + answers[i].getClass().getTypeName());
            }
        }
        return build(answers);
    }

    private static MethodHandle asWord(MethodHandle accessor) {
        try {
            MethodHandle integral = accessor.type().returnType() == double.class
                    ? MethodHandles.filterReturnValue(
                            accessor,
                            MethodHandles.lookup()
                                    .findStatic(
                                            Double.class,
                                            "doubleToRawLongBits",
                                            MethodType.methodType(long.class, double.class)))
                    : accessor;
            return MethodHandles.explicitCastArguments(integral, MethodType.methodType(long.class, Object.class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    private Object readResolve() {
        return new RecordShape<>(type);
    }
}
