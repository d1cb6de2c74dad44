package dev.tallybird.storm.internal.protocol;

import dev.tallybird.source.Chunk;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Position;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Where a feeder stands in one partition. */
final class Lane {
    private static final long FIRST_RETRY_MILLIS = 20;
    private static final long LAST_RETRY_MILLIS = 5_000;

    final String partition;
    final Set<Flight> flights = new HashSet<>();
    Position next = Position.START;
    /** The furthest that any chunk or shard has reached. */
    Position furthest = Position.START;

    boolean mustResume = true;
    boolean reachedHead;
    long notBefore = Long.MIN_VALUE;

    @Nullable
    Halt halt;

    boolean haltReported;
    /** All input that had come by this time is committed. */
    long completeAt;

    private List<Halt> skips = List.of();

    /** Where shards stand that are ahead of {@link #next}. A chunk that crossed one could not be applied there. */
    private final TreeMap<Long, Position> cuts = new TreeMap<>();

    private long retryMillis = FIRST_RETRY_MILLIS;

    Lane(String partition, long now) {
        this.completeAt = now;
        this.partition = partition;
    }

    /** Goes back, or on, to the least of the shards' positions. */
    void resumeAt(NavigableMap<Long, Position> positions) {
        Position least = positions.firstEntry().getValue();
        reachedHead &= least.offset() == next.offset();
        next = least;
        reach(positions.lastEntry().getValue());
        cuts.clear();
        cuts.putAll(positions);
        mustResume = false;
    }

    void advanceTo(Position position) {
        next = position;
        reach(position);
    }

    /** The next chunk may reach as far as the next shard, the halt, the end of a skip, or {@code end}. */
    LogReader.Limit limit(int bytes, boolean draining, long end) {
        long bound = halt == null ? end : Math.min(end, halt.offset());
        for (Halt skip : skips) {
            if (skip.end() > next.offset()) {
                bound = Math.min(bound, skip.end());
            }
        }
        Map.Entry<Long, Position> cut = cuts.higherEntry(next.offset());
        return cut == null || cut.getKey() > bound
                ? new LogReader.Limit(bound, bytes, draining)
                : new LogReader.Limit(
                        cut.getKey(), bytes, draining, cut.getValue().mark());
    }

    void learn(Survey survey) {
        skips = survey.skipsOf(partition);
        Halt standing = survey.haltOf(partition);
        if (!Objects.equals(standing, halt)) {
            halt = standing;
            haltReported = false;
            reachedHead = false;
        }
    }

    List<String> skipsIn(Chunk chunk) {
        return skips.stream()
                .filter(skip -> skip.overlaps(chunk.from().offset(), chunk.to().offset()))
                .map(Halt::reason)
                .toList();
    }

    boolean isHalted() {
        return halt != null && next.offset() >= halt.offset();
    }

    /** Whether all that could be read in this pass has been committed. */
    boolean isSettled() {
        return (reachedHead || isHalted()) && flights.isEmpty() && !mustResume;
    }

    void backOff(long now) {
        notBefore = now + retryMillis;
        retryMillis = Math.min(LAST_RETRY_MILLIS, 2 * retryMillis);
    }

    void succeeded() {
        retryMillis = FIRST_RETRY_MILLIS;
    }

    private void reach(Position position) {
        if (position.offset() > furthest.offset()) {
            furthest = position;
        }
    }
}
