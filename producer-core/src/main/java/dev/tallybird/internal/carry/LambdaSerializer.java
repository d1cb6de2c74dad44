package dev.tallybird.internal.carry;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;

/** Carries lambdas and method references. Kryo's own needs {@code java.lang.invoke} opened, or logs stack traces. */
final class LambdaSerializer extends PartsSerializer {
    private final JavaFallback forJdkLambdas = new JavaFallback(null);

    static SerializedLambda formOf(Object lambda) {
        try {
            Method writeReplace = lambda.getClass().getDeclaredMethod("writeReplace");
            writeReplace.setAccessible(true);
            return (SerializedLambda) writeReplace.invoke(lambda);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void write(Kryo kryo, Output output, Object lambda) {
        if (!(lambda instanceof Serializable)) {
            throw new Refusal("give it a Serializable type, or " + Refusal.KEEP_IT_LOCAL);
        }
        boolean inJdk = Anatomy.isInJdk(lambda.getClass());
        output.writeBoolean(inJdk);
        if (inJdk) {
            forJdkLambdas.write(kryo, output, lambda);
            return;
        }
        SerializedLambda form = formOf(lambda);
        output.writeString(form.getCapturingClass().replace('/', '.'));
        output.writeString(form.getFunctionalInterfaceClass());
        output.writeString(form.getFunctionalInterfaceMethodName());
        output.writeString(form.getFunctionalInterfaceMethodSignature());
        output.writeInt(form.getImplMethodKind());
        output.writeString(form.getImplClass());
        output.writeString(form.getImplMethodName());
        output.writeString(form.getImplMethodSignature());
        output.writeString(form.getInstantiatedMethodType());
        var captured = new Object[form.getCapturedArgCount()];
        for (int i = 0; i < captured.length; i++) {
            captured[i] = form.getCapturedArg(i);
        }
        writeParts(kryo, output, captured);
    }

    @Override
    public Object read(Kryo kryo, Input input, Class<?> type) {
        if (input.readBoolean()) {
            return forJdkLambdas.read(kryo, input, type);
        }
        try {
            Class<?> owner = Class.forName(input.readString(), false, kryo.getClassLoader());
            var form = new SerializedLambda(
                    owner,
                    input.readString(),
                    input.readString(),
                    input.readString(),
                    input.readInt(),
                    input.readString(),
                    input.readString(),
                    input.readString(),
                    input.readString(),
                    readParts(kryo, input));
            Method revive = owner.getDeclaredMethod("$deserializeLambda$", SerializedLambda.class);
            revive.setAccessible(true);
            return revive.invoke(null, form);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
