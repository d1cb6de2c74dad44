package dev.tallybird.codec;

import java.lang.invoke.MethodType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;

/** Tells whether a codec suits a declared type, as far as erasure allows. When in doubt, it does. */
final class CodecTypes {
    private CodecTypes() {}

    static boolean fits(Codec<?> codec, Type type) {
        if (type instanceof ParameterizedType generic) {
            return fits(codec, generic.getRawType()) && argumentsFit(codec, generic.getActualTypeArguments());
        }
        Type valueType = valueType(codec);
        if (type instanceof Class<?> plain && valueType instanceof Class<?> value) {
            return value == Object.class
                    || MethodType.methodType(plain).wrap().returnType().isAssignableFrom(value);
        }
        return true;
    }

    private static boolean argumentsFit(Codec<?> codec, Type[] arguments) {
        if (codec instanceof ContainerCodecs.OfOptional<?> optional) {
            return fits(optional.element(), arguments[0]);
        } else if (codec instanceof ContainerCodecs.OfList<?> list) {
            return fits(list.element(), arguments[0]);
        } else if (codec instanceof ContainerCodecs.OfSet<?> set) {
            return fits(set.element(), arguments[0]);
        } else if (codec instanceof ContainerCodecs.OfMap<?, ?> map) {
            return fits(map.key(), arguments[0]) && fits(map.value(), arguments[1]);
        }
        return true;
    }

    private static Type valueType(Codec<?> codec) {
        if (codec instanceof RecordCodec<?> ofRecord) {
            return ofRecord.type();
        } else if (codec instanceof EnumCodec<?> ofEnum) {
            return ofEnum.type();
        }
        try {
            Type read = codec.getClass().getMethod("read", ByteReader.class).getGenericReturnType();
            return read instanceof ParameterizedType generic ? generic.getRawType() : read;
        } catch (NoSuchMethodException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
