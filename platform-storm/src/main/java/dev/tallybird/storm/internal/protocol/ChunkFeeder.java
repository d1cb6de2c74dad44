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

    private final LogReader reader;
    private final Share share;
    private final Board board;
    private final Obedience orders;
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

    /** Makes a feeder for its share of the partitions. Other feeders may have the rest. */
    public ChunkFeeder(
            Board board, LogReader reader, Share share, FlowWindow window, boolean inOrder, Listener listener) {
        this.board = board;
        this.reader = reader;
        this.share = share;
        this.orders = new Obedience(board, share);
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
            if (!flight.room.underBacklog()) {
                flight.lane.completeAt = Math.max(flight.lane.completeAt, flight.room.reservedAt());
            }
        }
    }

    /** Gives up on all that is in flight from the chunk's partition, since nothing after a failed chunk can be applied. */
    public void fail(Flight flight, long now) {
        if (flight.lane.flights.contains(flight)) {
            window.failed();
            abandon(flight.lane, now);
        }
    }

    private void abandon(Lane lane, long now) {
        lane.flights.forEach(abandoned -> window.release(abandoned.room));
        lane.flights.clear();
        lane.mustResume = true;
        lane.backOff(now);
        surveyAt = Math.min(surveyAt, lane.notBefore);
    }

    private boolean sendFrom(Lane lane, long now) {
        if (lane.mustResume || lane.isHalted() || now < lane.notBefore || (lane.reachedHead && pass != Pass.NONE)) {
            return false;
        }
        long end = orders.isStopped() ? lane.furthest.offset() : Long.MAX_VALUE;
        if (lane.next.offset() >= end) {
            lane.reachedHead = true;
            return false;
        }
        LogReader.Limit limit = lane.limit(window.chunkBytes(), pass == Pass.DRAIN, end);
        Optional<Chunk> chunk;
        try {
            chunk = read(lane, limit, now);
        } catch (IOException | UncheckedIOException e) {
            lane.backOff(now);
            listener.failed(e);
            return false;
        }
        if (lane.mustResume) {
            return false;
        }
        lane.reachedHead = chunk.isEmpty()
                ? !reader.isFetching(lane.partition, lane.next)
                : chunk.get().atHead();
        if (lane.reachedHead) {
            lane.notBefore = now + POLL_MILLIS * (1 + listed.size() / LANES_PER_POLL);
            if (chunk.isEmpty() && lane.flights.isEmpty()) {
                lane.completeAt = now;
            }
        }
        chunk.ifPresent(cut -> {
            var flight = new Flight(lane, window.reserve(cut, now), lane.skipsIn(cut));
            lane.flights.add(flight);
            confirmed = false;
            lane.advanceTo(cut.to());
            listener.send(cut, flight);
        });
        return chunk.isPresent();
    }

    /** Abandons the lane if it cannot go on from where it is, and the job can. */
    private Optional<Chunk> read(Lane lane, LogReader.Limit limit, long now) throws IOException {
        long from = lane.next.offset();
        try {
            return reader.read(lane.partition, lane.next, limit);
        } catch (RecordException e) {
            // With no end to the record, there is nowhere to skip to.
            var partition = new SourcePartition(board.source(), lane.partition);
            board.post(new Halt(
                    partition,
                    from,
                    from + 1,
                    Halt.of(partition, from, from, e, List.of()).reason(),
                    false));
        } catch (TallybirdException e) {
            // A feeder that was taken for dead may have had that stretch committed, and let the log drop it.
            if (board.read().least(lane.partition) <= from) {
                throw e;
            }
        }
        abandon(lane, now);
        return Optional.empty();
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
                if (orders.drained()) {
                    surveyAt = Long.MIN_VALUE;
                }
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
            Survey survey = board.read();
            survey.positions.keySet().forEach(partition -> laneOf(partition, now));
            for (Lane lane : lanes.values()) {
                NavigableMap<Long, Position> positions = survey.positions.getOrDefault(lane.partition, AT_START);
                // With nothing in flight the shards should stand where we do. If not, the store lost its last commits.
                if (lane.flights.isEmpty()) {
                    lane.resumeAt(positions);
                }
                if (share.owns(lane.partition)) {
                    // Chunks that were given up may have taken every shard past the replay, which still reads on from
                    // where it is.
                    Position least = positions.firstEntry().getValue();
                    reader.release(lane.partition, least.offset() < lane.next.offset() ? least : lane.next);
                }
            }
            list(now);
            lanes.values().forEach(lane -> lane.learn(survey));
            surveyed = true;
            confirmed = window.isEmpty();
            listener.surveyed(lagIn(survey, now));
            if (orders.heed(survey)) {
                drain();
            }
        } catch (IOException | UncheckedIOException e) {
            listener.failed(e);
        }
    }

    private Lag lagIn(Survey survey, long now) {
        long offsets = 0;
        long completeAt = now;
        int halted = 0;
        for (Lane lane : listed) {
            long end = Math.max(lane.furthest.offset(), reader.knownEnd(lane.partition));
            offsets += Math.max(0, end - survey.least(lane.partition));
            completeAt = Math.min(completeAt, lane.completeAt);
            halted += lane.isHalted() ? 1 : 0;
        }
        return new Lag(offsets, completeAt, halted);
    }

    private void list(long now) throws IOException {
        var known = new HashMap<String, Position>();
        lanes.values().stream()
                .filter(lane -> lane.furthest.offset() > 0)
                .forEach(lane -> known.put(lane.partition, lane.furthest));
        var present = new LinkedHashSet<>(reader.partitions(known));
        for (Lane lane : lanes.values()) {
            if (!present.contains(lane.partition)
                    && share.owns(lane.partition)
                    && lane.next.offset() < lane.furthest.offset()) {
                throw new TallybirdException(lane.partition + " is gone, but its offsets " + lane.next.offset() + " to "
                        + lane.furthest.offset() + " are not yet wholly counted. Put it back, and start the job again");
            }
        }
        for (String partition : present) {
            if (!lanes.containsKey(partition)) {
                laneOf(partition, now).resumeAt(AT_START);
            }
        }
        listed = present.stream()
                .filter(share::owns)
                .map(partition -> laneOf(partition, now))
                .toList();
    }

    private Lane laneOf(String partition, long now) {
        return lanes.computeIfAbsent(partition, unknown -> new Lane(partition, now));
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

        default void surveyed(Lag lag) {}

        /** The source or a store could not be reached. The feeder will try again. */
        void failed(Exception cause);
    }
}
