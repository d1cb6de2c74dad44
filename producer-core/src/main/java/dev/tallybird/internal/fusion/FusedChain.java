package dev.tallybird.internal.fusion;

import dev.tallybird.Trapped;
import dev.tallybird.internal.plan.Blame;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.service.Lookup;
import dev.tallybird.source.Events;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.function.Supplier;

/**
 * A stage's operators, linked into one call. Outlets get values as if each passed through completely before the next, and through
 * a fork's branches in the order of their steps. Owned by one thread.
 *
 * <p>A method that pushes values throws {@link RecordException}, naming the record, if one fails and there is no trap. After any
 * failure, only {@link #discard} or {@link #close} may be called.
 */
public final class FusedChain implements Closeable {
    private final Outlet[] outlets;
    private final Linker linker;
    private final Culprit culprit;
    private final int backlogLimit;

    /**
     * Links the operators and opens their services.
     *
     * @param steps in order, without those whose values come from outside; with the trap's step, if the job has one
     * @param outlets by the id of a sum, write, trap or shuffled join; only a write's values go on from there
     * @param gathers whether values may wait for a multi-get until {@link #finish}
     */
    public FusedChain(List<Step> steps, Map<Integer, Outlet> outlets, Lookups lookups, boolean gathers)
            throws IOException {
        this.outlets = outlets.values().stream().distinct().toArray(Outlet[]::new);
        this.linker = new Linker(steps, outlets);
        this.culprit = linker.culprit;
        try {
            linker.link(steps, lookups, gathers);
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
        this.backlogLimit = linker.backlogLimit;
    }

    /** The way in for the values that the step with this id emits. */
    public Entrance after(int step) {
        return new Entrance(linker.after(step));
    }

    /** Takes every waiting value to the outlets. Cells may stay there until the outlets are flushed. */
    public void finish() {
        try {
            linker.backlog.drain();
        } catch (RuntimeException e) {
            throw Blame.record(culprit.place, e);
        }
    }

    /** Forgets all that waits here or in the outlets. */
    public void discard() {
        linker.backlog.discard();
        linker.gathered.forEach(GatheredJoin::discard);
        Arrays.stream(outlets).forEach(Outlet::discard);
    }

    @Override
    public void close() throws IOException {
        for (Lookup<?, ?> lookup : linker.opened) {
            lookup.close();
        }
    }

    /** Takes the values of one step outside the chain. */
    public final class Entrance {
        private final Push<Object> head;

        private Entrance(Push<Object> head) {
            this.head = head;
        }

        /**
         * Pushes events through, and {@linkplain #finish finishes}.
         *
         * @param wanted sees every event's time, and says whether to push the event
         * @param isFirstReading if not, the trap already has the records that cannot be read
         */
        public void run(Events<?> events, LongPredicate wanted, boolean isFirstReading) throws IOException {
            culprit.place = events::place;
            while (true) {
                Object value;
                long time;
                try {
                    if (!events.advance()) {
                        break;
                    }
                    value = Blame.requireValue(events.value());
                    time = events.time();
                } catch (RuntimeException e) {
                    setAside(events, e, isFirstReading);
                    continue;
                }
                if (wanted.test(time)) {
                    if (backlogLimit > 0) {
                        culprit.place = events.bookmark();
                    }
                    deliver(value, time);
                }
            }
            finish();
        }

        /** Pushes one value through. {@code place} must stay true until the chain has finished. */
        public void push(Object value, long time, Supplier<String> place) {
            culprit.place = place;
            deliver(value, time);
        }

        private void deliver(Object value, long time) {
            try {
                head.accept(value, time);
                if (backlogLimit > 0 && linker.backlog.size() >= backlogLimit) {
                    linker.backlog.drain();
                }
                for (Outlet outlet : outlets) {
                    outlet.settle();
                }
            } catch (RuntimeException e) {
                throw Blame.record(culprit.place, e);
            }
        }

        private void setAside(Events<?> events, RuntimeException failure, boolean isFirstReading) {
            Push<Trapped> trap = linker.trap;
            if (trap == null) {
                finish(); // An earlier record may be bad too.
                throw Blame.record(events::place, failure);
            }
            Trapped trapped = Blame.unreadable(events, failure);
            if (isFirstReading) {
                trap.accept(trapped, 0);
            }
        }
    }
}
