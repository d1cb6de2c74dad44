package dev.tallybird.internal.carry;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.ArrayList;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes an object apart and hands each part back to Kryo, so that one table of references covers them all. */
abstract class PartsSerializer extends Serializer<Object> {
    /** Whether the copy is made before its parts are read, so that they may refer back to it. */
    boolean existsBeforeParts() {
        return false;
    }

    static void writeParts(Kryo kryo, Output output, @Nullable Object[] parts) {
        output.writeVarInt(parts.length, true);
        for (Object part : parts) {
            kryo.writeClassAndObject(output, part);
        }
    }

    static Object[] readParts(Kryo kryo, Input input) {
        var parts = new Object[input.readVarInt(true)];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = kryo.readClassAndObject(input);
        }
        return parts;
    }

    static Object[] keysAndValues(Map<?, ?> map) {
        var parts = new ArrayList<Object>(2 * map.size());
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            parts.add(entry.getKey());
            parts.add(entry.getValue());
        }
        return parts.toArray();
    }

    static Map<Object, Object> putAll(Map<Object, Object> map, Object[] keysAndValues) {
        for (int i = 0; i < keysAndValues.length; i += 2) {
            map.put(keysAndValues[i], keysAndValues[i + 1]);
        }
        return map;
    }
}
