package dev.tallybird.storm;

import dev.tallybird.function.Condition;
import dev.tallybird.function.Fn;
import dev.tallybird.function.ToPairs;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.producer.Operation;
import dev.tallybird.storm.internal.protocol.Notes;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sums up some operators by their kinds and by where their functions are declared. Bodies and captured data do not count. */
final class Fingerprint {
    /** These wrap a user's functions, in ways that may change between releases. */
    private static final Set<String> WRAPPERS =
            Set.of("dev.tallybird.producer", "dev.tallybird.builder", "dev.tallybird.rollup", "dev.tallybird.function");

    private final List<String> parts = new ArrayList<>();

    private Fingerprint() {}

    static String of(List<Step> steps) {
        var fingerprint = new Fingerprint();
        for (Step step : steps) {
            if (!(step.operation() instanceof Operation.Read)) {
                fingerprint.parts.add(step.operation().kind());
                try {
                    fingerprint.add(step.operation());
                } catch (ReflectiveOperationException e) {
                    throw new IllegalStateException("cannot inspect " + step.label(), e);
                }
            }
        }
        Collections.sort(fingerprint.parts);
        return Notes.digest(fingerprint.parts);
    }

    private void add(@Nullable Object value) throws ReflectiveOperationException {
        if (!(value instanceof Serializable)) {
            return;
        }
        Class<?> type = value.getClass();
        boolean isWrapper = WRAPPERS.contains(type.getPackageName());
        if (type.isSynthetic()) {
            Method describe = type.getDeclaredMethod("writeReplace");
            if (describe.trySetAccessible() && describe.invoke(value) instanceof SerializedLambda lambda) {
                if (!isWrapper) {
                    parts.add(lambda.getImplClass() + "." + lambda.getImplMethodName());
                }
                for (int i = 0; i < lambda.getCapturedArgCount(); i++) {
                    add(lambda.getCapturedArg(i));
                }
            }
        } else if (isWrapper && type.isRecord()) {
            for (RecordComponent component : type.getRecordComponents()) {
                Method accessor = component.getAccessor();
                accessor.setAccessible(true);
                add(accessor.invoke(value));
            }
        } else if (!isWrapper && (value instanceof Fn || value instanceof Condition || value instanceof ToPairs)) {
            parts.add(type.getName());
        }
    }
}
