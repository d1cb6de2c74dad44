package dev.tallybird.cli;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Turns SIGINT and SIGTERM into an interrupt, which a platform takes as a request to stop. A shutdown hook would not do:
 * the engines' own hooks would run beside it and close what the job still needs, and it cannot set the exit status.
 */
final class StopSignals {
    private static final Map<String, Integer> EXIT_STATUS_BY_SIGNAL = Map.of("INT", 130, "TERM", 143);

    private StopSignals() {}

    /** The first signal interrupts {@code runner}. A second ends the process, which loses nothing that was committed. */
    static void interrupt(Thread runner, Terminal terminal) {
        var stopping = new AtomicBoolean();
        EXIT_STATUS_BY_SIGNAL.forEach((signal, status) -> handle(signal, () -> {
            if (stopping.getAndSet(true)) {
                System.exit(status);
            }
            terminal.report("stopping; a second signal stops at once");
            runner.interrupt();
        }));
    }

    /** The JDK exports {@code sun.misc.Signal} for this use, but naming it draws a warning that cannot be suppressed. */
    private static void handle(String name, Runnable action) {
        InvocationHandler call = (proxy, method, arguments) -> {
            action.run();
            return null;
        };
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            signal.getMethod("handle", signal, handler)
                    .invoke(
                            null,
                            signal.getConstructor(String.class).newInstance(name),
                            Proxy.newProxyInstance(StopSignals.class.getClassLoader(), new Class<?>[] {handler}, call));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot handle SIG" + name, e);
        }
    }
}
