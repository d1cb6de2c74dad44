package dev.tallybird.storm.internal.protocol;

import static java.util.Objects.requireNonNull;

import dev.tallybird.internal.timeline.Basis;
import dev.tallybird.internal.timeline.HeldTimeline;
import dev.tallybird.service.Lookup;
import dev.tallybird.service.Timeline;
import dev.tallybird.source.Chunk;
import dev.tallybird.source.Events;
import dev.tallybird.source.Input;
import dev.tallybird.source.Log;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Position;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A timeline in memory that follows its log, or else is read once from its archive. Owned by one thread. */
final class FollowedTimeline<T, K, W> implements Lookup<K, W> {
    private static final int CHUNK_BYTES = 1 << 22;
    private static final DateRange LATEST_EVENTS = new DateRange(Long.MAX_VALUE - 1, Long.MAX_VALUE);

    private final Timeline<T, K, W> timeline;
    private final Map<String, Position> reached = new HashMap<>();
    private @Nullable HeldTimeline<T, K, W> held;
    private @Nullable LogReader reader;
    /** Updates before this are in a snapshot. */
    private long firstTime = Long.MIN_VALUE;

    private boolean loaded;

    /** A chunk that was cut but not wholly taken, and how many of its updates were. */
    private @Nullable Chunk unfinished;

    private long taken;

    FollowedTimeline(Timeline<T, K, W> timeline) {
        this.timeline = timeline;
    }

    /** Takes in all updates so far. After an {@link IOException} it may be called again. */
    void catchUp() throws IOException {
        if (held == null) {
            held = begin();
        }
        if (timeline.source().log().isEmpty()) {
            return;
        }
        Log<T> log = timeline.source().log().get();
        if (reader == null) {
            reader = log.openReader();
        }
        if (unfinished != null) {
            take(log, unfinished);
        }
        // A table's last line often has no line end. Later on, such a line is one that is still being written.
        var limit = new LogReader.Limit(Long.MAX_VALUE, CHUNK_BYTES, !loaded);
        for (String partition : reader.partitions(Map.copyOf(reached))) {
            boolean atHead = false;
            while (!atHead) {
                Position from = reached.getOrDefault(partition, Position.START);
                Chunk chunk = reader.read(partition, from, limit).orElse(null);
                if (chunk != null) {
                    take(log, chunk);
                }
                atHead = chunk == null ? !reader.isFetching(partition, from) : chunk.atHead();
            }
        }
        loaded = true;
    }

    @Override
    public Optional<W> find(K key, long time) throws IOException {
        return requireNonNull(held).find(key, time);
    }

    @Override
    public void close() throws IOException {
        try (LogReader unused = reader) {
            if (held != null) {
                held.close();
            }
        }
    }

    private HeldTimeline<T, K, W> begin() throws IOException {
        boolean follows = timeline.source().log().isPresent();
        boolean sums = timeline.rule() instanceof Timeline.Sum;
        if (follows && !sums) {
            return new HeldTimeline<>(timeline, Optional.empty());
        }
        Basis<K, W> basis = Basis.of(timeline, sums ? LATEST_EVENTS : DateRange.ALL);
        firstTime = basis.times().start();
        var fresh = new HeldTimeline<>(timeline, basis.snapshot());
        try {
            for (Input input : follows ? List.<Input>of() : basis.inputs()) {
                fresh.addInput(input, basis.times()::contains);
            }
        } catch (IOException | RuntimeException e) {
            fresh.close();
            throw e;
        }
        return fresh;
    }

    private void take(Log<T> log, Chunk chunk) throws IOException {
        unfinished = chunk;
        long[] seen = {0};
        try (Events<T> events = log.decode(chunk)) {
            requireNonNull(held).add(events, time -> ++seen[0] > taken && time >= firstTime);
        } finally {
            taken = Math.max(taken, seen[0]);
        }
        reached.put(chunk.partition(), chunk.to());
        unfinished = null;
        taken = 0;
    }
}
