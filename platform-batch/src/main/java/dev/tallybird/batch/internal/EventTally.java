package dev.tallybird.batch.internal;

import dev.tallybird.target.Progress;
import dev.tallybird.time.DateRange;
import java.io.Serializable;

/** Counts an input's events by where their times fall: before a window, in it, or after it. */
public final class EventTally implements Serializable {
    private final long start;
    private final long end;
    private final Group early = new Group();
    private final Group added = new Group();
    private final Group waiting = new Group();

    public EventTally(DateRange window) {
        this.start = window.start();
        this.end = window.end();
    }

    /** Counts an event, and returns whether it is in the window. */
    boolean count(long time) {
        if (time >= start && time < end) {
            added.add(1, time, time);
            return true;
        }
        (time < start ? early : waiting).add(1, time, time);
        return false;
    }

    EventTally plus(EventTally other) {
        early.add(other.early.events, other.early.oldest, other.early.newest);
        added.add(other.added.events, other.added.oldest, other.added.newest);
        waiting.add(other.waiting.events, other.waiting.oldest, other.waiting.newest);
        return this;
    }

    public long early() {
        return early.events;
    }

    public long added() {
        return added.events;
    }

    public long oldestAdded() {
        return added.oldest;
    }

    public long newestAdded() {
        return added.newest;
    }

    public Progress.Waiting waiting() {
        return new Progress.Waiting(waiting.events, waiting.oldest);
    }

    /** From the oldest event to just after the newest. */
    public DateRange span() {
        long oldest = Math.min(early.oldest, Math.min(added.oldest, waiting.oldest));
        long newest = Math.max(early.newest, Math.max(added.newest, waiting.newest));
        return oldest > newest ? JobSpec.NO_TIMES : new DateRange(oldest, Math.max(newest, newest + 1));
    }

    private static final class Group implements Serializable {
        long events;
        long oldest = Long.MAX_VALUE;
        long newest = Long.MIN_VALUE;

        void add(long count, long from, long to) {
            events += count;
            oldest = Math.min(oldest, from);
            newest = Math.max(newest, to);
        }
    }
}
