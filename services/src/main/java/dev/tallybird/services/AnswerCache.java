package dev.tallybird.services;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The answers that were used last, misses included, each for a limited time. Owned by one thread. */
final class AnswerCache<W> {
    private final Map<ByteBuffer, Kept<W>> leastRecentFirst = new LinkedHashMap<>(16, 0.75f, true);
    private final int capacity;
    private final long lifeNanos;

    AnswerCache(Limits limits) {
        this.capacity = limits.keys();
        this.lifeNanos = TimeUnit.NANOSECONDS.convert(limits.timeToLive());
    }

    @Nullable
    Kept<W> find(ByteBuffer key, long nowNanos) {
        Kept<W> kept = capacity == 0 ? null : leastRecentFirst.get(key);
        return kept != null && nowNanos - kept.askedNanos() < lifeNanos ? kept : null;
    }

    void keep(ByteBuffer key, Optional<W> answer, long askedNanos) {
        if (capacity > 0) {
            leastRecentFirst.put(key, new Kept<>(answer, askedNanos));
            if (leastRecentFirst.size() > capacity) {
                leastRecentFirst.remove(leastRecentFirst.keySet().iterator().next());
            }
        }
    }

    record Kept<W>(Optional<W> answer, long askedNanos) {}

    record Limits(int keys, Duration timeToLive) implements Serializable {
        static final Limits NONE = new Limits(0, Duration.ofNanos(1));

        Limits {
            CallPolicy.requireWithin("the keys in a cache", keys, 0, Integer.MAX_VALUE);
            CallPolicy.requirePositive("the time to live", timeToLive);
        }
    }
}
