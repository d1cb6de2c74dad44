package dev.tallybird.internal.carry;

import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Words the way from a packed object to one of its parts. */
final class Trail {
    private static final int MOST_STEPS = 8;
    private static final String GRAPH_PACKAGE = "dev.tallybird.producer";

    private Trail() {}

    /** Describes the last of {@code path}, in which each object holds the next. */
    static String describe(List<Object> path) {
        var steps = new ArrayList<String>();
        for (int i = 1; i < path.size(); i++) {
            // The graph's own nodes mean nothing to the reader, and the planner names them.
            if (!path.get(i - 1).getClass().getPackageName().equals(GRAPH_PACKAGE)) {
                steps.add(step(path.get(i - 1), path.get(i)));
            }
        }
        if (steps.size() > MOST_STEPS) {
            steps.subList(MOST_STEPS / 2, steps.size() - MOST_STEPS / 2).clear();
            steps.add(MOST_STEPS / 2, "...");
        }
        Class<?> type = path.get(path.size() - 1).getClass();
        String kind =
                type.isHidden() ? "a lambda in " + shortName(type.getNestHost().getName()) : type.getTypeName();
        return (steps.isEmpty() ? "the value" : String.join(" -> ", steps)) + " (" + kind + ")";
    }

    @SuppressWarnings("ReferenceEquality") // Looks for the field that holds this very object.
    private static String step(Object holder, Object part) {
        Class<?> type = holder.getClass();
        if (type.isHidden() && !Anatomy.isInJdk(type)) {
            return "the value captured by the " + lambdaName(LambdaSerializer.formOf(holder));
        }
        for (Field field : new Anatomy(type).fields()) {
            if (Anatomy.valueOf(field, holder) == part) {
                return shortName(field.getDeclaringClass().getName()) + "."
                        + field.getName().replace("val$", "");
            }
        }
        if (holder instanceof Map<?, ?>) {
            return "an entry";
        }
        return holder instanceof Collection<?> || type.isArray()
                ? "an element"
                : "a part of " + shortName(type.getNestHost().getName());
    }

    private static String lambdaName(SerializedLambda form) {
        // The compiler names a lambda's body lambda$enclosingMethod$...
        String[] words = form.getImplMethodName().split("\\$", -1);
        String owner = shortName(form.getCapturingClass().replace('/', '.'));
        return words.length > 2 && words[0].equals("lambda")
                ? "lambda in " + owner + "." + words[1]
                : "reference to " + form.getImplMethodName() + " in " + owner;
    }

    /** Drops the package and the enclosing classes, except from an anonymous class, which has no other name. */
    private static String shortName(String className) {
        return className.replaceFirst("^.*(\\.|\\$\\d*(?=[^\\d$]))", "");
    }
}
