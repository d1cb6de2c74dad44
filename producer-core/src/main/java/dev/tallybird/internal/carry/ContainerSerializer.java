package dev.tallybird.internal.carry;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;

/** Carries arrays of objects, and exactly {@link ArrayList}, {@link HashSet} and {@link HashMap}. */
final class ContainerSerializer extends PartsSerializer {
    @Override
    boolean existsBeforeParts() {
        return true;
    }

    @Override
    public void write(Kryo kryo, Output output, Object value) {
        if (value instanceof Object[] array) {
            output.writeVarInt(array.length, true);
            writeParts(kryo, output, array);
        } else {
            writeParts(
                    kryo,
                    output,
                    value instanceof Map<?, ?> map ? keysAndValues(map) : ((Collection<?>) value).toArray());
        }
    }

    @Override
    public Object read(Kryo kryo, Input input, Class<?> type) {
        if (type.isArray()) {
            Object array = Array.newInstance(type.getComponentType(), input.readVarInt(true));
            kryo.reference(array);
            System.arraycopy(readParts(kryo, input), 0, array, 0, Array.getLength(array));
            return array;
        }
        if (type == HashMap.class) {
            var map = new HashMap<Object, Object>();
            kryo.reference(map);
            return putAll(map, readParts(kryo, input));
        }
        Collection<Object> collection = type == HashSet.class ? new HashSet<>() : new ArrayList<>();
        kryo.reference(collection);
        collection.addAll(Arrays.asList(readParts(kryo, input)));
        return collection;
    }
}
