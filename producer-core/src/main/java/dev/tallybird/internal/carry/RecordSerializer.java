package dev.tallybird.internal.carry;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;

/** Rebuilds a record through its constructor. Most are met once, so reflection costs less than method handles would. */
final class RecordSerializer extends PartsSerializer {
    private final RecordShape shape;

    RecordSerializer(Class<?> type) {
        shape = new RecordShape(type);
    }

    @Override
    public void write(Kryo kryo, Output output, Object value) {
        for (int i = 0; i < shape.size(); i++) {
            kryo.writeClassAndObject(output, Anatomy.valueOf(shape.field(i), value));
        }
    }

    @Override
    public Object read(Kryo kryo, Input input, Class<?> type) {
        var parts = new Object[shape.size()];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = kryo.readClassAndObject(input);
        }
        try {
            Object copy = shape.constructor().newInstance(parts);
            for (int i = 0; i < parts.length; i++) {
                shape.requireUnchanged(i, parts[i], Anatomy.valueOf(shape.field(i), copy));
            }
            return copy;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
