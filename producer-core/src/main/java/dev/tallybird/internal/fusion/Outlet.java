package dev.tallybird.internal.fusion;

import dev.tallybird.internal.plan.Step;
import dev.tallybird.time.DateRange;

/** Turns what reaches one output of a job into cells, and hands them to the engine a run at a time. Owned by one thread. */
public abstract sealed class Outlet permits SumOutlet, SinkOutlet {
    private DateRange window = DateRange.ALL;

    /** From now on, drops what derives from events outside {@code times}. */
    public final void acceptOnly(DateRange times) {
        window = times;
    }

    /** Hands over all that is held. */
    public abstract void flush();

    /** Forgets all that is held, as after a failure. */
    public abstract void discard();

    /** Called between events. */
    void settle() {}

    /** Where a sum or write step pushes its input. */
    abstract Push<?> inlet(Step step);

    final boolean accepts(long time) {
        return window.contains(time);
    }
}
