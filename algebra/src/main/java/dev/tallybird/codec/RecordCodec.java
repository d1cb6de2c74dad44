package dev.tallybird.codec;

import dev.tallybird.codec.internal.Records;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Writes a record's components one after another. */
final class RecordCodec<R> implements Codec<R> {
    private static final MethodHandle WRITE;
    private static final MethodHandle READ;

    static {
        try {
            var lookup = MethodHandles.lookup();
            WRITE = lookup.findStatic(
                    RecordCodec.class,
                    "writeComponent",
                    MethodType.methodType(void.class, Codec.class, String.class, Object.class, ByteWriter.class));
            READ = lookup.findVirtual(Codec.class, "read", MethodType.methodType(Object.class, ByteReader.class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    private final Class<R> type;
    private final List<Codec<?>> components;
    // One handle for the whole record: the JIT compiles it as a unit, with no boxing and no array of components.
    private final transient MethodHandle writer;
    private final transient MethodHandle reader;

    RecordCodec(Class<R> type, List<Codec<?>> components) {
        this.type = type;
        this.components = List.copyOf(components);
        this.writer = linkWriter(type, components);
        this.reader = linkReader(type, components);
    }

    Class<R> type() {
        return type;
    }

    @Override
    public String id() {
        var id = new StringJoiner(",", "record(", ")");
        RecordComponent[] declared = type.getRecordComponents();
        for (int i = 0; i < declared.length; i++) {
            id.add(declared[i].getName() + ":" + components.get(i).id());
        }
        return id.toString();
    }

    @Override
    public void write(R value, ByteWriter out) {
        try {
            writer.invokeExact((Object) value, out);
        } catch (Throwable e) {
            throw Records.unchecked(e);
        }
    }

    @Override
    public R read(ByteReader in) {
        try {
            return type.cast((Object) reader.invokeExact(in));
        } catch (Throwable e) {
            throw Records.unchecked(e);
        }
    }

    private static MethodHandle linkWriter(Class<?> type, List<Codec<?>> codecs) {
        MethodHandle rest = MethodHandles.empty(MethodType.methodType(void.class, Object.class, ByteWriter.class));
        RecordComponent[] declared = type.getRecordComponents();
        for (int i = declared.length - 1; i >= 0; i--) {
            MethodHandle get = Records.accessor(declared[i]).asType(MethodType.genericMethodType(1));
            MethodHandle write = MethodHandles.insertArguments(WRITE, 0, codecs.get(i), Records.place(declared[i]));
            rest = MethodHandles.foldArguments(rest, MethodHandles.filterArguments(write, 0, get));
        }
        return rest;
    }

    private static MethodHandle linkReader(Class<?> type, List<Codec<?>> codecs) {
        MethodHandle build = Records.constructor(type).asType(MethodType.genericMethodType(codecs.size()));
        // Filters run from left to right, so the components are read in order.
        build = MethodHandles.filterArguments(
                build, 0, codecs.stream().map(READ::bindTo).toArray(MethodHandle[]::new));
        return MethodHandles.permuteArguments(
                build, MethodType.methodType(Object.class, ByteReader.class), new int[codecs.size()]);
    }

    @SuppressWarnings("UnusedMethod") // Called through WRITE.
    private static <T> void writeComponent(Codec<T> codec, String place, @Nullable T value, ByteWriter out) {
        codec.write(Records.requirePresent(value, place), out);
    }

    private Object readResolve() {
        return new RecordCodec<>(type, components);
    }
}
