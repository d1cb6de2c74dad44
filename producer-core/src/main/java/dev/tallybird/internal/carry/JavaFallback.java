package dev.tallybird.internal.carry;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Puts one object through Java serialization. What it refers to is left out of that stream and follows it by Kryo, so
 * those parts need not be serializable and stay shared with the rest of the graph. The exception is a part with a
 * {@code writeReplace} method: the stream shows only its replacement, so each holder gets its own copy.
 */
final class JavaFallback extends PartsSerializer {
    private final boolean suitable;
    private final boolean keepsIdentity;

    /** A serializer for one class, or with no anatomy for the JDK's serializable lambdas. */
    JavaFallback(@Nullable Anatomy anatomy) {
        suitable = anatomy == null || anatomy.suitsJavaSerialization();
        keepsIdentity =
                anatomy != null && !anatomy.isReplaced() && !anatomy.type().isRecord();
    }

    @Override
    boolean existsBeforeParts() {
        return keepsIdentity;
    }

    @Override
    public void write(Kryo kryo, Output output, Object value) {
        if (!suitable) {
            throw new Refusal(
                    value instanceof Collection<?> || value instanceof Map<?, ?>
                            ? "copy it into an ordinary list, set or map"
                            : Refusal.KEEP_IT_LOCAL);
        }
        var bytes = new ByteArrayOutputStream();
        var parts = new ArrayList<Object>();
        try (var stream = new Writer(bytes, keepsIdentity ? value : null, parts)) {
            stream.writeObject(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        output.writeVarInt(bytes.size(), true);
        output.writeBytes(bytes.toByteArray());
        for (Object part : parts) {
            kryo.writeClassAndObject(output, part);
        }
    }

    @Override
    public Object read(Kryo kryo, Input input, Class<?> type) {
        try (var stream = new Reader(kryo, input)) {
            return stream.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Stands for a part. The first also points at the holder, the only way to reach it while it is still being read. */
    private static final class Slot implements Serializable {
        private static final long serialVersionUID = 1;
        final @Nullable Object holder;

        Slot(@Nullable Object holder) {
            this.holder = holder;
        }
    }

    private static final class Writer extends ObjectOutputStream {
        private final @Nullable Object holder;
        private final List<Object> parts;
        private boolean begun;

        Writer(ByteArrayOutputStream bytes, @Nullable Object holder, List<Object> parts) throws IOException {
            super(bytes);
            this.holder = holder;
            this.parts = parts;
            enableReplaceObject(true);
        }

        @Override
        protected Object replaceObject(Object part) {
            if (!begun || part instanceof String) {
                begun = true;
                return part;
            }
            parts.add(part);
            return new Slot(parts.size() == 1 ? holder : null);
        }
    }

    private static final class Reader extends ObjectInputStream {
        private final Kryo kryo;
        private final Input input;

        Reader(Kryo kryo, Input input) throws IOException {
            super(new ByteArrayInputStream(input.readBytes(input.readVarInt(true))));
            this.kryo = kryo;
            this.input = input;
            enableResolveObject(true);
        }

        @Override
        protected Object resolveObject(Object read) {
            if (!(read instanceof Slot slot)) {
                return read;
            }
            if (slot.holder != null) {
                kryo.reference(slot.holder);
            }
            return kryo.readClassAndObject(input);
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass description) throws IOException, ClassNotFoundException {
            try {
                return Class.forName(description.getName(), false, kryo.getClassLoader());
            } catch (ClassNotFoundException e) {
                // Primitive types have no loader.
                return super.resolveClass(description);
            }
        }
    }
}
