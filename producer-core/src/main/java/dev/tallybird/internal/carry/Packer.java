package dev.tallybird.internal.carry;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.tallybird.TallybirdException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes one object at a time, and keeps the way to the part being written so as to find cycles and name failures. */
final class Packer extends CarryingKryo {
    private final List<Object> path = new ArrayList<>();
    private final List<@Nullable Object> written = new ArrayList<>();
    private boolean cyclic;

    byte[] pack(Object value) {
        path.clear();
        written.clear();
        cyclic = false;
        var output = new Output(512, -1);
        try {
            writeClassAndObject(output, value);
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            throw new TallybirdException(Trail.describe(path) + " cannot be serialized; " + Refusal.reason(e), e);
        }
        byte[] bytes = output.toBytes();
        if (cyclic) {
            requireKeysSurvive(bytes);
        }
        return bytes;
    }

    @Override
    public void writeClassAndObject(Output output, @Nullable Object value) {
        if (value == null) {
            super.writeClassAndObject(output, null);
        } else {
            enter(value);
            super.writeClassAndObject(output, value);
            path.remove(path.size() - 1);
        }
        written.add(value);
    }

    @SuppressWarnings("ReferenceEquality") // A cycle returns to the very same object.
    private void enter(Object value) {
        int depth = path.size();
        path.add(value);
        for (int i = 0; i < depth; i++) {
            if (path.get(i) == value) {
                cyclic = true;
                if (!(getSerializer(value.getClass()) instanceof PartsSerializer parts && parts.existsBeforeParts())) {
                    throw new Refusal("it is built from its parts, so they cannot refer back to it");
                }
            }
        }
    }

    /** In a cycle, a set or map may be given a key whose fields are not yet set, and file it in the wrong place. */
    private void requireKeysSurvive(byte[] bytes) {
        var copies = new ArrayList<@Nullable Object>();
        var reader = new CarryingKryo() {
            @Override
            public @Nullable Object readClassAndObject(Input input) {
                Object copy = super.readClassAndObject(input);
                copies.add(copy);
                return copy;
            }
        };
        reader.unpack(bytes);
        for (int i = 0; i < copies.size(); i++) {
            Set<?> keys = keysOf(copies.get(i));
            if (keys.size() < keysOf(written.get(i)).size() || !keys.containsAll(new ArrayList<>(keys))) {
                throw new TallybirdException(Trail.describe(List.of(Objects.requireNonNull(copies.get(i))))
                        + " cannot be serialized; its keys refer back to what holds it, so use a list");
            }
        }
    }

    private static Set<?> keysOf(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.keySet();
        }
        return value instanceof Set<?> set ? set : Collections.emptySet();
    }
}
