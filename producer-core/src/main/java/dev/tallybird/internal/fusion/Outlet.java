package dev.tallybird.internal.fusion;

import dev.tallybird.internal.plan.Blame;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.time.DateRange;

/** Turns what reaches one output of a job into cells, and hands them to the engine a run at a time. Owned by one thread. */
public abstract class Outlet {
    private DateRange window = DateRange.ALL;

    Outlet() {}

    /** From now on, drops what derives from events outside {@code times}. */
    public final void acceptOnly(DateRange times) {
        window = times;
    }

    /** Hands over all that is held. */
    public void flush() {}

    /** Forgets all that is held, as after a failure. */
    public void discard() {}

    /** Says where its step's own values go, for an outlet that emits them itself. */
    void leadTo(Push<Object> next) {}

    /** Called between events. */
    void settle() {}

    /** Where a step pushes its input. */
    abstract Push<?> inlet(Step step);

    /** An inlet that takes nothing from a value on which the step's function throws. */
    Push<?> wholeInlet(Step step) {
        return inlet(step);
    }

    /** A push that takes only the accepted times, and whose failures are the step's. */
    final <T> Push<T> blamed(String label, Push<T> push) {
        return (value, time) -> {
            try {
                if (accepts(time)) {
                    push.accept(value, time);
                }
            } catch (RuntimeException e) {
                throw Blame.step(label, e);
            }
        };
    }

    final boolean accepts(long time) {
        return window.contains(time);
    }
}
