package dev.tallybird.internal.carry;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.serializers.ClosureSerializer;
import dev.tallybird.TallybirdException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;

/** A Kryo that gives each class a serializer known to be faithful to it. Owned by one thread. */
class CarryingKryo extends Kryo {
    // Kryo's other serializers lose state, such as a map's access order or the offset of an ambiguous local time.
    private static final Set<Class<?>> LEFT_TO_KRYO = Set.of(
            Class.class,
            BigInteger.class,
            BigDecimal.class,
            Instant.class,
            Duration.class,
            LocalDate.class,
            LocalTime.class,
            LocalDateTime.class,
            OptionalInt.class,
            OptionalLong.class,
            OptionalDouble.class);

    CarryingKryo() {
        setRegistrationRequired(false);
        setReferences(true);
        setClassLoader(Carrier.classLoader());
        register(ClosureSerializer.Closure.class, new LambdaSerializer());
    }

    final Object unpack(byte[] bytes) {
        try {
            return readClassAndObject(new Input(bytes));
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            throw new TallybirdException("a serialized value cannot be rebuilt: " + Refusal.reason(e), e);
        }
    }

    @Override
    public final Serializer<?> getDefaultSerializer(@SuppressWarnings("rawtypes") Class rawType) {
        Class<?> type = rawType;
        if (type.isEnum()
                || LEFT_TO_KRYO.contains(type)
                || Charset.class.isAssignableFrom(type)
                || (type.isArray() && type.getComponentType().isPrimitive())) {
            return super.getDefaultSerializer(type);
        }
        if (type.isArray() || type == ArrayList.class || type == HashMap.class || type == HashSet.class) {
            return new ContainerSerializer();
        }
        if (ValueSerializer.handles(type)) {
            return new ValueSerializer();
        }
        var anatomy = new Anatomy(type);
        if (!anatomy.isPlain()) {
            return new JavaFallback(anatomy);
        }
        return type.isRecord() ? new RecordSerializer(type) : new FieldsSerializer(anatomy);
    }
}
