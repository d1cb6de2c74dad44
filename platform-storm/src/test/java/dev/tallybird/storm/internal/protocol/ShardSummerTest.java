package dev.tallybird.storm.internal.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codecs;
import dev.tallybird.function.ToPairs;
import dev.tallybird.internal.table.TableLimits;
import dev.tallybird.option.MonoidIsCommutative;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Tail;
import dev.tallybird.store.Store;
import dev.tallybird.storm.Specs;
import dev.tallybird.time.Batcher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ShardSummerTest implements ShardSummer.Listener {
    private static final int PATIENCE = 100;

    private final MemoryTarget target = new MemoryTarget(1);
    private final List<String> answers = new ArrayList<>();
    private final List<Exception> failures = new ArrayList<>();
    private final ShardSummer summer = summer(1_000);
    private long executions;
    private long now;

    @Test
    void commitsOnTheTimerAndOnlyThenAcknowledges() {
        give(summer, 0, 1, "a");
        give(summer, 1, 2, "b");
        summer.tick(PATIENCE - 1);
        assertThat(answers).isEmpty();
        assertThat(stored()).isEmpty();

        summer.tick(PATIENCE);
        assertThat(answers).containsExactly("ack a", "ack b");
        assertThat(stored()).isEqualTo("ab");
        assertThat(target.offset(0, NameJob.partition("p"))).isEqualTo(2);
    }

    @Test
    void commitsAtOnceWhenTheCacheIsFull() {
        give(summer(0), 0, 1, "a");
        assertThat(answers).containsExactly("ack a");
    }

    @Test
    void holdsAChunkUntilItIsNextInLine() {
        commit(summer, 1, 2, "b");
        assertThat(answers).isEmpty();
        commit(summer, 0, 1, "a");
        assertThat(stored()).isEqualTo("ab");
    }

    @Test
    void holdsAChunkUntilItIsWhole() {
        give(summer, block(0, 3, 7, 0, false, "a"), "a");
        give(summer, block(0, 3, 7, 2, true, "c"), "c");
        elapse(summer);
        assertThat(stored()).isEmpty();
        give(summer, block(0, 3, 7, 1, false, "b"), "b");
        elapse(summer);
        assertThat(stored()).isEqualTo("abc");
    }

    @Test
    void neverMixesTheBlocksOfTwoExecutions() {
        give(summer, block(0, 3, 7, 0, false, "ab"), "old");
        give(summer, block(0, 3, 8, 1, true, "bc"), "new");
        give(summer, block(0, 3, 8, 0, false, "a"), "new");
        elapse(summer);
        assertThat(stored()).isEqualTo("abc");
    }

    @Test
    void heldBlocksExpire() {
        give(summer, block(0, 3, 7, 0, false, "a"), "incomplete");
        give(summer, 5, 6, "early");
        summer.tick(ShardSummer.HOLD_MILLIS);
        assertThat(answers).isEmpty();
        summer.tick(ShardSummer.HOLD_MILLIS + 1);
        assertThat(answers).containsExactlyInAnyOrder("fail incomplete", "fail early");
    }

    @Test
    void acknowledgesAndDropsWhatIsApplied() {
        commit(summer, 0, 2, "ab");
        give(summer, 0, 1, "a");
        give(summer, 1, 2, "b");
        assertThat(answers).containsExactly("ack ab", "ack a", "ack b");
        elapse(summer);
        assertThat(stored()).isEqualTo("ab");
    }

    @Test
    void aRepeatOfWhatIsOnlyCachedWaitsForTheCommit() {
        give(summer, 0, 2, "ab");
        give(summer, 0, 1, "a");
        assertThat(answers).isEmpty();
        elapse(summer);
        assertThat(answers).containsExactly("ack ab", "ack a");
        assertThat(stored()).isEqualTo("ab");
    }

    @Test
    void failsAChunkThatStraddlesItsPositionAfterPublishingThatPosition() {
        give(summer, 0, 2, "ab");
        give(summer, 1, 3, "bc");
        assertThat(answers).containsExactly("ack ab", "fail bc");
        assertThat(stored()).isEqualTo("ab");
    }

    @Test
    void aSupersededSummerChangesNothing() {
        give(summer, 0, 2, "ab");
        commit(summer(1_000), 0, 1, "a");
        elapse(summer);
        assertThat(answers).containsExactly("ack a", "fail ab");
        commit(summer, 1, 2, "b");
        assertThat(stored()).isEqualTo("ab");
    }

    @Test
    void readsTheShardAgainBeforeItHolds() {
        commit(summer, 0, 1, "a");
        commit(summer(1_000), 1, 2, "b");
        commit(summer, 2, 3, "c");
        assertThat(stored()).isEqualTo("abc");
    }

    @Test
    void readsTheShardAgainBeforeItDrops() {
        commit(summer, 0, 1, "a");
        target.loseLastCommit(0);
        commit(summer, 0, 1, "a");
        assertThat(stored()).isEqualTo("a");
    }

    @Test
    void checksTheTokenBeforeACacheReadsValues() throws IOException {
        var schema = StoreSchema.of("names", Codecs.string(), Monoids.concatenation(), Batcher.single());
        Tail job = Producer.source(new MemoryLog())
                .sumByKey(
                        Store.online(schema, new MemoryStore(1)),
                        (MemoryLog.Event event, ToPairs.Emitter<String, String> out) ->
                                out.emit(event.key(), event.name()))
                .keys()
                .sumByKey(
                        Store.online(
                                StoreSchema.of("keys", Codecs.string(), Monoids.longSum(), Batcher.single()),
                                new MemoryStore(1)),
                        (key, out) -> out.emit(key, 1L));
        JobSpec spec = Specs.of(job, Options.defaults(new MonoidIsCommutative(true)));
        Destination junction = spec.destinations().get(0);
        var shard = (MemoryTarget) junction.target();
        var current = new ShardSummer(
                0, shard, new ShardCaches(spec, junction).newCache(new TableLimits(100, 1 << 20)), this);
        give(current, block(0, 1, 7, 0, true, "a"), "a");

        // Totals read now would hold another writer's commit, which the store may yet lose.
        shard.commit(0, 0, Map.of(NameJob.partition("other"), MemoryLog.at(1)), CellCursor.empty());
        give(current, block(1, 2, 8, 0, true, "b"), "b");
        assertThat(answers).containsExactly("fail a");
    }

    @Test
    void aFailedCommitDiscardsTheCacheAndFailsItsChunks() {
        give(summer, 0, 1, "a");
        target.unreachable = () -> true;
        elapse(summer);
        assertThat(answers).containsExactly("fail a");
        assertThat(failures).hasSize(1);

        target.unreachable = () -> false;
        commit(summer, 0, 2, "ab");
        assertThat(stored()).isEqualTo("ab");
    }

    @Test
    void reloadsAfterACommitOfUnknownOutcome() {
        target.replyLost = () -> true;
        commit(summer, 0, 1, "a");
        target.replyLost = () -> false;
        give(summer, 0, 1, "a");
        commit(summer, 1, 2, "b");
        assertThat(answers).containsExactly("fail a", "ack a", "ack b");
        assertThat(stored()).isEqualTo("ab");
    }

    @Override
    public void committed(Counts counts) {}

    @Override
    public void badChunk(Halt halt) {
        throw new AssertionError(halt);
    }

    @Override
    public void failed(Exception cause) {
        failures.add(cause);
    }

    private ShardSummer summer(int cacheKeys) {
        return new ShardSummer(0, target, NameJob.summingCache(cacheKeys), this);
    }

    private String stored() {
        return target.values(0).getOrDefault("key", "");
    }

    private void elapse(ShardSummer to) {
        now += PATIENCE;
        to.tick(now);
    }

    private void commit(ShardSummer to, long start, long end, String value) {
        give(to, start, end, value);
        elapse(to);
    }

    private void give(ShardSummer to, long start, long end, String value) {
        give(to, block(start, end, executions++, 0, true, value), value);
    }

    private void give(ShardSummer to, Block block, String name) {
        Receipt receipt = new Receipt() {
            @Override
            public void ack() {
                answers.add("ack " + name);
            }

            @Override
            public void fail() {
                answers.add("fail " + name);
            }
        };
        to.receive(block, receipt, now);
    }

    private static Block block(long start, long end, long execution, int index, boolean last, String value) {
        var cell = new ByteWriter();
        byte[] key = Codecs.string().encode("key");
        byte[] encoded = Codecs.string().encode(value);
        cell.writeLong(key.length);
        cell.writeBytes(key);
        cell.writeLong(0);
        cell.writeLong(encoded.length);
        cell.writeBytes(encoded);
        return new Block(
                0,
                NameJob.partition("p"),
                MemoryLog.at(start),
                MemoryLog.at(end),
                execution,
                index,
                last,
                PATIENCE,
                Counts.NONE,
                List.of(),
                cell.toByteArray());
    }
}
