package dev.tallybird.internal.timeline;

import dev.tallybird.TallybirdException;
import dev.tallybird.internal.plan.Blame;
import dev.tallybird.internal.sum.Addition;
import dev.tallybird.service.Timeline;
import dev.tallybird.source.Events;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Reads a timeline's events as updates, and applies its rule to them. */
public record Updates<T, K, W>(Timeline<T, K, W> timeline) {
    /** Before every event, so that all of them see it. */
    public static final long ALWAYS = Long.MIN_VALUE;

    /**
     * Hands on each update.
     *
     * @param wanted sees every event's time, and says whether to take the event
     */
    public void read(Events<T> events, LongPredicate wanted, Taker<K, W> taker) throws IOException {
        boolean timeless = timeline.rule() instanceof Timeline.Unique;
        try {
            while (events.advance()) {
                T event = Blame.requireValue(events.value());
                long time = events.time();
                if (wanted.test(time)) {
                    taker.take(
                            Blame.requireValue(timeline.key().apply(event)),
                            timeless ? ALWAYS : time,
                            Blame.requireValue(timeline.value().apply(event)).orElse(null));
                }
            }
        } catch (RuntimeException e) {
            throw Blame.record(events::place, e);
        }
    }

    /** What a key holds after an update. */
    public @Nullable W apply(K key, @Nullable W held, @Nullable W update) {
        if (timeline.rule() instanceof Timeline.Latest) {
            return update;
        }
        if (held == null || update == null) {
            return held == null ? update : held;
        }
        if (timeline.rule() instanceof Timeline.Sum<K, W> sum) {
            return Addition.plus(sum.snapshots().schema(), key, held, update);
        }
        if (!Objects.deepEquals(held, update)) {
            throw new TallybirdException("the table " + timeline.source().describe() + " has two values for the key "
                    + key + ": " + held + " and " + update);
        }
        return held;
    }

    /** The answer at {@code time} for a key that has held a value since an earlier time. */
    public Optional<W> answer(@Nullable W held, long since, long time) {
        boolean expired = timeline.rule() instanceof Timeline.Latest<K, W> latest
                && latest.windowMillis() != Long.MAX_VALUE
                && Long.compareUnsigned(time - since, latest.windowMillis()) >= 0;
        return expired ? Optional.empty() : Optional.ofNullable(held);
    }

    /** Takes updates. A null value is a removal. */
    public interface Taker<K, W> {
        void take(K key, long time, @Nullable W value);
    }
}
