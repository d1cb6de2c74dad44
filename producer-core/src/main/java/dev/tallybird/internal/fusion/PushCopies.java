package dev.tallybird.internal.fusion;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.Objects;

/**
 * Makes one kind of operator, from a copy of its class for each class of function.
 *
 * <p>The JIT compiler inlines a call only where it has seen one or two classes. Steps that share a class therefore cost two
 * virtual calls each, and every value between them is allocated. A copy sees only its own function and successor. It serves all
 * tasks, so they share its compiled code, and it is unloaded with the function's class.
 */
final class PushCopies extends ClassValue<Constructor<?>> {
    static final PushCopies TRANSFORM = new PushCopies(Pushes.Transform.class);
    static final PushCopies FILTER = new PushCopies(Pushes.Filter.class);
    static final PushCopies FLAT_MAP = new PushCopies(Pushes.FlatMap.class);

    private final Class<?> original;

    private PushCopies(Class<?> original) {
        this.original = original;
    }

    /** Takes the arguments of the original's constructor. */
    Push<?> make(String label, Object function, Push<?> next) {
        try {
            return (Push<?>) get(function.getClass()).newInstance(label, function, next);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot make a copy of " + original.getName(), e);
        }
    }

    @Override
    protected Constructor<?> computeValue(Class<?> function) {
        String file = "/" + original.getName().replace('.', '/') + ".class";
        try (InputStream bytes = Objects.requireNonNull(original.getResourceAsStream(file), file)) {
            return MethodHandles.lookup()
                    .defineHiddenClass(bytes.readAllBytes(), true)
                    .lookupClass()
                    .getDeclaredConstructors()[0];
        } catch (IOException | IllegalAccessException e) {
            throw new LinkageError("cannot copy " + original.getName(), e);
        }
    }
}
