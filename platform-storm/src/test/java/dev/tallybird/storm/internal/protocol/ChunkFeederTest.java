package dev.tallybird.storm.internal.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.TallybirdException;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.source.Chunk;
import dev.tallybird.target.SourcePartition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ChunkFeederTest implements ChunkFeeder.Listener {
    private final MemoryLog log = new MemoryLog();
    private final MemoryTarget store = new MemoryTarget(2);
    private final MemoryTarget sink = new MemoryTarget(1);
    private final List<String> heard = new ArrayList<>();
    private final List<Flight> flights = new ArrayList<>();
    private long now = -1_000_000;

    @Test
    void eachChunkStartsWhereTheLastEndedEvenWithNoRecordInIt() throws IOException {
        log.skip("p", 25);
        ChunkFeeder feeder = feeder(false);
        assertThat(poll(feeder)).containsExactly("p 0-10", "p 10-20", "p 20-25");
        log.append("p", "key");
        assertThat(poll(feeder)).containsExactly("p 25-26");
    }

    @Test
    void resumesAtTheLeastPositionOfAllOutputsAndCutsAtTheOthers() throws IOException {
        log.skip("p", 20);
        stand("p", 7, 12, 3);
        assertThat(poll(feeder(false))).containsExactly("p 3-7", "p 7-12", "p 12-20");
        assertThat(log.released).isEqualTo(Map.of("p", 3L));
        assertThat(log.marksAhead).containsExactly("mark 7", "mark 12");
    }

    @Test
    void aShardThatDoesNotKnowAPartitionIsAtItsStart() throws IOException {
        log.skip("p", 8);
        move(sink, 0, NameJob.partition("p"), 8);
        assertThat(poll(feeder(false))).containsExactly("p 0-8");
    }

    @Test
    void positionsOfAnotherSourceAreNotItsOwn() throws IOException {
        log.skip("p", 8);
        move(sink, 0, new SourcePartition("other", "p"), 5);
        assertThat(poll(feeder(false))).containsExactly("p 0-8");
    }

    @Test
    void aFailureSendsItBackToWhatTheShardsHold() throws IOException {
        log.skip("p", 20);
        ChunkFeeder feeder = feeder(false);
        poll(feeder);
        stand("p", 4, 10, 4);
        feeder.fail(flights.get(0), now);
        assertThat(poll(feeder)).containsExactly("p 4-10", "p 10-20");

        feeder.fail(flights.get(1), now);
        assertThat(poll(feeder)).as("after an abandoned chunk fails too").isEmpty();
    }

    @Test
    void whenIdleItNoticesThatTheStoreLostACommit() throws IOException {
        log.skip("p", 5);
        stand("p", 5, 5, 5);
        ChunkFeeder feeder = feeder(false);
        assertThat(poll(feeder)).isEmpty();
        store.loseLastCommit(1);
        assertThat(poll(feeder)).containsExactly("p 0-5");
    }

    @Test
    void aDrainEndsOnlyWhenTheStoreConfirmsIt() throws IOException {
        log.skip("p", 5);
        ChunkFeeder feeder = feeder(false);
        feeder.drain();
        assertThat(poll(feeder)).containsExactly("p 0-5");
        // One shard has acknowledged a commit, and then lost it.
        stand("p", 5, 5, 5);
        store.loseLastCommit(1);
        feeder.poll(now);
        feeder.ack(flights.get(0), now);
        feeder.poll(now);
        assertThat(poll(feeder)).containsExactly("p 0-5");

        stand("p", 5, 5, 5);
        feeder.ack(flights.get(1), now);
        assertThat(poll(feeder)).containsExactly("drained");
    }

    @Test
    void aDrainWaitsForRecordsThatAreStillBeingFetched() throws IOException {
        log.skip("p", 5);
        log.fetching = true;
        ChunkFeeder feeder = feeder(false);
        feeder.drain();
        assertThat(poll(feeder)).isEmpty();
        log.fetching = false;
        assertThat(poll(feeder)).containsExactly("p 0-5");
    }

    @Test
    void inOrderAPartitionWaitsUntilTheOneBeforeIsCommitted() throws IOException {
        log.skip("p", 5);
        log.skip("q", 5);
        assertThat(poll(feeder(false))).containsExactlyInAnyOrder("p 0-5", "q 0-5");

        ChunkFeeder feeder = feeder(true);
        assertThat(poll(feeder)).containsExactly("p 0-5");
        stand("p", 5, 5, 5);
        feeder.ack(flights.get(2), now);
        assertThat(poll(feeder)).containsExactly("q 0-5");
    }

    @Test
    void aHaltStopsOnlyItsPartitionAndIsReportedOnceAllBeforeItIsCommitted() throws IOException {
        log.skip("p", 20);
        ChunkFeeder feeder = feeder(false);
        poll(feeder);
        board().post(new Halt(NameJob.partition("p"), 10, 20, "bad", true));
        feeder.fail(flights.get(1), now);
        log.skip("q", 5);
        assertThat(poll(feeder)).containsExactlyInAnyOrder("p 0-10", "q 0-5");

        stand("p", 10, 10, 10);
        stand("q", 5, 5, 5);
        flights.forEach(flight -> feeder.ack(flight, now));
        assertThat(poll(feeder)).containsExactly("halted: bad");
    }

    @Test
    void aStopLevelsTheShardsAndReadsNoFurther() throws IOException {
        log.skip("p", 30);
        stand("p", 7, 12, 3);
        board().give(Order.STOP, 1);
        ChunkFeeder feeder = feeder(false);
        assertThat(poll(feeder)).containsExactly("p 3-7", "p 7-12");
        assertThat(board().read().isAnswered(Order.STOP, 1)).isFalse();

        stand("p", 12, 12, 12);
        flights.forEach(flight -> feeder.ack(flight, now));
        assertThat(poll(feeder)).containsExactly("drained");
        assertThat(board().read().isAnswered(Order.STOP, 1)).isTrue();
        assertThat(poll(feeder(false))).as("after a restart").isEmpty();
    }

    @Test
    void anEarlierRunsOrdersAndHaltsBindNobody() throws IOException {
        log.skip("p", 5);
        var earlier = new Board(NameJob.SOURCE, "earlier", new ShardPositions(List.of(store, sink)));
        earlier.give(Order.STOP, 1);
        earlier.post(new Halt(NameJob.partition("p"), 0, 5, "bad", true));
        assertThat(poll(feeder(false))).containsExactly("p 0-5");
    }

    @Test
    void tellsTheLogTheFurthestPositionSoThatItCanSeeATruncation() throws IOException {
        log.skip("p", 5);
        stand("p", 5, 9, 5);
        poll(feeder(false));
        assertThat(log.toldOf).isEqualTo(Map.of("p", MemoryLog.at(9)));
    }

    @Test
    void aPartitionThatVanishesHalfCountedStopsTheJobAndNamesTheRange() throws IOException {
        stand("p", 3, 9, 9);
        ChunkFeeder feeder = feeder(false);
        assertThatThrownBy(() -> poll(feeder))
                .isInstanceOf(TallybirdException.class)
                .hasMessageContainingAll("p is gone", "3 to 9");
    }

    @Test
    void aPartitionThatVanishesWhollyCountedIsNoLoss() throws IOException {
        stand("p", 9, 9, 9);
        ChunkFeeder feeder = feeder(false);
        feeder.drain();
        assertThat(poll(feeder)).containsExactly("drained");
    }

    @Override
    public void send(Chunk chunk, Flight flight) {
        heard.add(chunk.partition() + " " + chunk.from().offset() + "-"
                + chunk.to().offset());
        flights.add(flight);
    }

    @Override
    public void halted(Halt halt) {
        heard.add("halted: " + halt.reason());
    }

    @Override
    public void drained() {
        heard.add("drained");
    }

    @Override
    public void failed(Exception cause) {
        throw new AssertionError(cause);
    }

    private ChunkFeeder feeder(boolean inOrder) throws IOException {
        return new ChunkFeeder(board(), log, Share.ALL, new FlowWindow(1 << 20, 4), inOrder, this);
    }

    private Board board() throws IOException {
        return new Board(NameJob.SOURCE, "run", new ShardPositions(List.of(store, sink)));
    }

    /** Polls for two simulated seconds, and returns what was heard since the last time. */
    private List<String> poll(ChunkFeeder feeder) {
        for (long end = now + 2_000; now < end; now += 10) {
            feeder.poll(now);
        }
        List<String> news = List.copyOf(heard);
        heard.clear();
        return news;
    }

    private void stand(String partition, long firstShard, long secondShard, long sinkShard) throws IOException {
        move(store, 0, NameJob.partition(partition), firstShard);
        move(store, 1, NameJob.partition(partition), secondShard);
        move(sink, 0, NameJob.partition(partition), sinkShard);
    }

    private static void move(MemoryTarget target, int shard, SourcePartition partition, long offset)
            throws IOException {
        target.commit(shard, target.token(shard), Map.of(partition, MemoryLog.at(offset)), CellCursor.empty());
    }
}
