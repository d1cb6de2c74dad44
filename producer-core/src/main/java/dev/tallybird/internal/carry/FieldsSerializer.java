package dev.tallybird.internal.carry;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;
import org.objenesis.instantiator.ObjectInstantiator;
import org.objenesis.strategy.StdInstantiatorStrategy;

/** Copies a plain object's fields, and runs no constructor. Kryo's own would use Unsafe and skip captured variables. */
final class FieldsSerializer extends PartsSerializer {
    private final Anatomy anatomy;
    private @Nullable ObjectInstantiator<?> instantiator;

    FieldsSerializer(Anatomy anatomy) {
        this.anatomy = anatomy;
    }

    @Override
    boolean existsBeforeParts() {
        return true;
    }

    @Override
    public void write(Kryo kryo, Output output, Object value) {
        for (Field field : anatomy.fields()) {
            kryo.writeClassAndObject(output, Anatomy.valueOf(field, value));
        }
    }

    @Override
    public Object read(Kryo kryo, Input input, Class<?> type) {
        if (instantiator == null) {
            instantiator = new StdInstantiatorStrategy().newInstantiatorOf(anatomy.type());
        }
        Object copy = instantiator.newInstance();
        kryo.reference(copy);
        try {
            for (Field field : anatomy.fields()) {
                field.set(copy, kryo.readClassAndObject(input));
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
        return copy;
    }
}
