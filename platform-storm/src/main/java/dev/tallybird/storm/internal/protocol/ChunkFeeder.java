package dev.tallybird.storm.internal.protocol;

import dev.tallybird.RecordException;
import dev.tallybird.TallybirdException;
import dev.tallybird.source.Chunk;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Position;
import dev.tallybird.target.SourcePartition;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * Cuts one source's partitions into consecutive chunks.
 *
 * <p>It keeps nothing that must survive it. At the start, after any failure, and now and then when idle, it reads every
 * shard's position and resumes at the least. Owned by one thread.
 */
public final class ChunkFeeder {
    private static final long SURVEY_MILLIS = 500;
    private static final long POLL_MILLIS = 10;
    private static final int LANES_PER_POLL = 100;
    private static final NavigableMap<Long, Position> AT_START = new TreeMap<>(Map.of(0L, Position.START));

    private final String source;
    private final LogReader reader;
    private final Predicate<String> owns;
    private final ShardPositions shards;
    private final FlowWindow window;
    private final boolean inOrder;
    private final Listener listener;
    private final Map<String, Lane> lanes = new HashMap<>();
    private List<Lane> listed = List.of();
    private int turn;
    private long surveyAt = Long.MIN_VALUE;
    private boolean surveyed;
    /** Whether the shards were last read with nothing in flight, and nothing has been sent since. */
    private boolean confirmed;

    private Pass pass;

    /** Makes a feeder for the partitions that it {@code owns}. Other feeders may have the rest. */
    public ChunkFeeder(
            String source,
            LogReader reader,
            Predicate<String> owns,
            ShardPositions shards,
            FlowWindow window,
            boolean inOrder,
            Listener listener) {
        this.source = source;
        this.reader = reader;
        this.owns = owns;
        this.shards = shards;
        this.window = window;
        this.inOrder = inOrder;
        this.listener = listener;
        this.pass = inOrder ? Pass.CATCH_UP : Pass.NONE;
    }

    /**
     * Sends the next chunk, if one is ready and there is room for it.
     *
     * @throws TallybirdException if the source has lost data that is still needed
     */
    public void poll(long now) {
        if (now >= surveyAt) {
            survey(now);
        }
        if (!surveyed) {
            return;
        }
        List<Lane> candidates = pass != Pass.NONE && inOrder
                ? listed.stream().filter(lane -> !lane.isSettled()).limit(1).toList()
                : listed;
        for (int tried = 0; tried < candidates.size() && window.isOpen(); tried++) {
            turn = (turn + 1) % candidates.size();
            if (sendFrom(candidates.get(turn), now)) {
                return;
            }
        }
        concludePass();
    }

    /** Reads every partition to its present end, unfinished records included, and tells the listener when all is committed. */
    public void drain() {
        pass = Pass.DRAIN;
        awaitSurvey();
        lanes.values().forEach(lane -> lane.reachedHead = false);
    }

    public boolean hasChunksInFlight() {
        return !window.isEmpty();
    }

    public void ack(Flight flight, long now) {
        if (flight.lane.flights.remove(flight)) {
            window.acknowledged(flight.room, now);
            flight.lane.succeeded();
        }
    }

    /** Gives up on all that is in flight from the chunk's partition, since nothing after a failed chunk can be applied. */
    public void fail(Flight flight, long now) {
        Lane lane = flight.lane;
        if (lane.flights.contains(flight)) {
            lane.flights.forEach(abandoned -> window.release(abandoned.room));
            lane.flights.clear();
            window.failed();
            lane.mustResume = true;
            lane.backOff(now);
            surveyAt = Math.min(surveyAt, lane.notBefore);
        }
    }

    public void halt(Halt halt) {
        laneOf(halt.partition().partition()).haltAt(halt);
    }

    private boolean sendFrom(Lane lane, long now) {
        if (lane.mustResume || lane.isHalted() || now < lane.notBefore || (lane.reachedHead && pass != Pass.NONE)) {
            return false;
        }
        Optional<Chunk> chunk;
        try {
            chunk = reader.read(lane.partition, lane.next, lane.limit(window.chunkBytes(), pass == Pass.DRAIN));
        } catch (RecordException e) {
            halt(new Halt(
                    new SourcePartition(source, lane.partition), lane.next.offset(), TallybirdException.describe(e)));
            return false;
        } catch (IOException | UncheckedIOException e) {
            lane.backOff(now);
            listener.failed(e);
            return false;
        }
        lane.reachedHead = chunk.isEmpty()
                ? !reader.isFetching(lane.partition, lane.next)
                : chunk.get().atHead();
        if (lane.reachedHead) {
            lane.notBefore = now + POLL_MILLIS * (1 + listed.size() / LANES_PER_POLL);
        }
        chunk.ifPresent(cut -> {
            var flight = new Flight(lane, window.reserve(cut, now));
            lane.flights.add(flight);
            confirmed = false;
            lane.advanceTo(cut.to());
            listener.send(cut, flight);
        });
        return chunk.isPresent();
    }

    private void concludePass() {
        for (Lane lane : listed) {
            // Only now is it known that no earlier chunk has a bad record too.
            if (lane.halt != null && lane.isHalted() && lane.isSettled() && !lane.haltReported) {
                lane.haltReported = true;
                listener.halted(lane.halt);
            }
        }
        if (pass != Pass.NONE && window.isEmpty() && listed.stream().allMatch(Lane::isSettled)) {
            if (pass == Pass.DRAIN) {
                // An acknowledgement may be of a commit that the store has lost since.
                if (!confirmed) {
                    awaitSurvey();
                    return;
                }
                listener.drained();
            }
            pass = Pass.NONE;
        }
    }

    private void awaitSurvey() {
        surveyed = false;
        surveyAt = Long.MIN_VALUE;
    }

    /** Learns where the shards stand and which partitions there are. */
    private void survey(long now) {
        surveyAt = now + SURVEY_MILLIS;
        try {
            var stored = new HashMap<String, NavigableMap<Long, Position>>();
            shards.read().forEach((partition, positions) -> {
                if (partition.source().equals(source)) {
                    stored.put(laneOf(partition.partition()).partition, positions);
                }
            });
            for (Lane lane : lanes.values()) {
                NavigableMap<Long, Position> positions = stored.getOrDefault(lane.partition, AT_START);
                // With nothing in flight the shards should stand where we do. If not, the store lost its last commits.
                if (lane.flights.isEmpty()) {
                    lane.resumeAt(positions);
                }
                if (owns.test(lane.partition)) {
                    // Chunks that were given up may have taken every shard past the replay, which still reads on from
                    // where it is.
                    Position least = positions.firstEntry().getValue();
                    reader.release(lane.partition, least.offset() < lane.next.offset() ? least : lane.next);
                }
            }
            list();
            surveyed = true;
            confirmed = window.isEmpty();
        } catch (IOException | UncheckedIOException e) {
            listener.failed(e);
        }
    }

    private void list() throws IOException {
        var known = new HashMap<String, Position>();
        lanes.values().stream()
                .filter(lane -> lane.furthest.offset() > 0)
                .forEach(lane -> known.put(lane.partition, lane.furthest));
        var present = new LinkedHashSet<>(reader.partitions(known));
        for (Lane lane : lanes.values()) {
            if (!present.contains(lane.partition)
                    && owns.test(lane.partition)
                    && lane.next.offset() < lane.furthest.offset()) {
                throw new TallybirdException(lane.partition + " is gone, but its offsets " + lane.next.offset() + " to "
                        + lane.furthest.offset() + " are not yet wholly counted. Put it back, and start the job again");
            }
        }
        for (String partition : present) {
            if (!lanes.containsKey(partition)) {
                laneOf(partition).resumeAt(AT_START);
            }
        }
        listed = present.stream().filter(owns).map(this::laneOf).toList();
    }

    private Lane laneOf(String partition) {
        return lanes.computeIfAbsent(partition, Lane::new);
    }

    /** In a pass, each partition is read to its head once, and the pass ends when all of that is committed. */
    private enum Pass {
        NONE,
        CATCH_UP,
        DRAIN
    }

    /** Takes what a feeder has to send and to say. */
    public interface Listener {
        void send(Chunk chunk, Flight flight);

        /** All before the halt is committed, and nothing after it will be. */
        void halted(Halt halt);

        void drained();

        /** The source or a store could not be reached. The feeder will try again. */
        void failed(Exception cause);
    }
}
