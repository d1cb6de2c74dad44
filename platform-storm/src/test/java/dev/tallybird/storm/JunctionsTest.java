package dev.tallybird.storm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.Change;
import dev.tallybird.Counter;
import dev.tallybird.Pair;
import dev.tallybird.PlanException;
import dev.tallybird.RecordException;
import dev.tallybird.TallybirdException;
import dev.tallybird.Trapped;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.cell.WrittenCell;
import dev.tallybird.codec.Codecs;
import dev.tallybird.files.TextFiles;
import dev.tallybird.function.ToPairs;
import dev.tallybird.option.CacheSize;
import dev.tallybird.option.FlushInterval;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Summed;
import dev.tallybird.producer.Tail;
import dev.tallybird.rocksdb.RocksDbStore;
import dev.tallybird.services.Services;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Source;
import dev.tallybird.store.HybridStore;
import dev.tallybird.store.Store;
import dev.tallybird.target.BatchTarget;
import dev.tallybird.target.Outbox;
import dev.tallybird.target.PartWriter;
import dev.tallybird.target.Progress;
import dev.tallybird.target.Publication;
import dev.tallybird.time.Batcher;
import dev.tallybird.time.DateRange;
import dev.tallybird.versioned.VersionedStore;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs that read a store's running totals. */
class JunctionsTest extends ClusterFixture {
    private static final long HOUR = 3_600_000;

    @Test
    void aChangeSeesOfflineHistoryAndFollowsNewVersions() throws Exception {
        var versions = VersionedStore.at(directory.resolve("versions"));
        var store = HybridStore.of(COUNTS, versions, layer(4));
        publish(versions, 1, HOUR, 100);
        append("first", HOUR + " k\n" + HOUR + " new\n");
        Summed<String, Long> sums =
                Producer.source(timedLines()).sumByKey(store, (line, out) -> out.emit(word(line, 1), 1L));
        Tail job = Tail.all(
                sums.map(pair -> pair.key() + " " + pair.value().previous().orElse(0L))
                        .write(sink("seen")),
                sums.filterValues(change -> change.previous().isEmpty()).keys().write(sink("first seen")));
        try (RunningJob running = start(job)) {
            running.drain();
            assertThat(written("seen")).containsExactlyInAnyOrder("k 100", "new 0");

            // The version covers the first of these, so it is in no later total.
            append("first", "5 k\n" + 2 * HOUR + " k\n");
            running.drain();
            publish(versions, 2, 2 * HOUR, 500);
            append("first", 3 * HOUR + " k\n");
            running.drain();
        }
        assertThat(written("seen"))
                .filteredOn(line -> line.startsWith("k"))
                .containsExactly("k 100", "k 101", "k 101", "k 501");
        assertThat(written("first seen")).containsExactly("new");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 10_000})
    void aJoinAgainstItsOwnStoreSeesOnlyEarlierWrites(int cacheSize) throws Exception {
        Producer<String> events = Producer.source(timedLines());
        Tail job = Tail.all(
                events.filter(line -> word(line, 1).equals("write"))
                        .sumByKey(counts(), (line, out) -> out.emit("k", Long.parseLong(word(line, 2)))),
                events.filter(line -> word(line, 1).equals("read"))
                        .mapToPair(line -> Pair.of("k", word(line, 0)))
                        .leftJoin(Services.store(counts()))
                        .map(pair -> pair.value().value() + ": "
                                + pair.value().match().orElse(0L))
                        .write(sink("answers")));
        append("first", "1 write 1\n2 read\n3 write 10\n");
        try (RunningJob running = StormPlatform.local(Options.defaults(new CacheSize(cacheSize)))
                .plan(job)
                .start()) {
            running.drain();
            append("first", "3 read\n4 read\n");
            running.drain();
        }
        assertThat(written("answers")).containsExactly("2: 1", "3: 1", "4: 11");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 10_000})
    void aTotalCrossesAThresholdOnceWhateverIsCached(int cacheSize) throws Exception {
        Tail job = Producer.source(lines())
                .sumByKey(counts(), (line, out) -> out.emit(line, 1L))
                .filterValues(change -> change.previous().orElse(0L) < 2 && change.total(Monoids.longSum()) >= 2)
                .keys()
                .write(sink("alerts"));
        append("first", "together\n".repeat(3));
        try (RunningJob running = StormPlatform.local(Options.defaults(new CacheSize(cacheSize)))
                .plan(job)
                .start()) {
            for (int i = 0; i < 3; i++) {
                append("first", "apart\n");
                running.drain();
            }
        }
        assertThat(written("alerts")).containsExactlyInAnyOrder("together", "apart");
    }

    @Test
    void threeSumsInARowEndExactAndCountOnceOnStoresThatFail() throws Exception {
        Files.write(
                input().resolve("first"),
                IntStream.range(0, 40_000).mapToObj(i -> "key" + i % 1_000).toList());
        var lines = new Counter("lines");
        var keys = new Counter("keys");
        Store<String, Long> lengths = store("lengths");
        Store<String, Long> kinds = store("kinds");
        Tail job = Producer.source(lines())
                .sumByKey(counts(), (String line, ToPairs.Emitter<String, Long> out) -> {
                    lines.increment();
                    out.emit(line, 1L);
                })
                .filterValues(change -> change.previous().isEmpty())
                .sumByKey(lengths, (pair, out) -> {
                    keys.increment();
                    out.emit("length " + pair.key().length(), 1L);
                })
                .filterValues(change -> change.previous().isEmpty())
                .sumByKey(kinds, (pair, out) -> out.emit("lengths", 1L));
        probe.failCommits(12);
        try (RunningJob running = start(job)) {
            running.drain();
            assertThat(running.counters()).isEqualTo(Map.of("lines", 40_000L, "keys", 1_000L));
        }
        assertThat(totals(counts()).values()).hasSize(1_000).containsOnly(40L);
        assertThat(totals(lengths)).isEqualTo(Map.of("length 4", 10L, "length 5", 90L, "length 6", 900L));
        assertThat(totals(kinds)).isEqualTo(Map.of("lengths", 3L));
        try (Outbox.Reader outbox = layer(4).outbox(COUNTS).openReader()) {
            for (String partition : outbox.partitions(Map.of())) {
                assertThat(outbox.read(
                                partition, outbox.first(partition), new LogReader.Limit(Long.MAX_VALUE, 1, false)))
                        .as("left after a drain")
                        .isEmpty();
            }
        }
    }

    @Test
    void aRecordThatFailsInASummerHaltsItsPartitionUntilATrapIsAdded() throws Exception {
        append("first", "1\n");
        Tail job = Producer.source(lines())
                .sumByKey(Store.online(COUNTS, layer(1)), (line, out) -> out.emit(line, 1L))
                .map(pair -> "number " + Long.parseLong(pair.key()))
                .write(sink("numbers"));
        try (RunningJob running = start(job)) {
            running.drain();
            append("first", "oops\n2\n");
            append("second", "3\n");
            assertThatThrownBy(running::drain)
                    .isInstanceOf(RecordException.class)
                    .hasMessageContainingAll("the key oops of store 'counts'", "map #3");
        }
        assertThat(written("numbers")).containsExactly("number 1", "number 3");

        try (RunningJob running = start(job.trap(trap()))) {
            running.drain();
            assertThat(running.trapped()).isEqualTo(1);
        }
        assertThat(written("numbers")).containsExactly("number 1", "number 3", "number 2");
        assertThat(written("trap")).singleElement().asString().startsWith("the key oops of store 'counts'\tmap #3");
    }

    @Test
    void everyStageFeedsTheTrapOnce() throws Exception {
        append("first", "1\nword\n0\n");
        Tail job = Producer.source(lines())
                .map(Long::parseLong)
                .sumByKey(counts(), (Long number, ToPairs.Emitter<String, Long> out) -> out.emit("" + number, number))
                .sumByKey(
                        store("inverses"),
                        (pair, out) -> out.emit("all", 1 / pair.value().delta()))
                .trap(trap());
        probe.failCommits(4);
        run(job, Options.none());
        run(job, Options.none());
        assertThat(written("trap"))
                .hasSize(2)
                .anyMatch(line -> line.contains("first:2"))
                .anyMatch(line -> line.contains("the key 0"));
        assertThat(totals(store("inverses"))).isEqualTo(Map.of("all", 1L));
    }

    @Test
    void refusesAnOutputThatWouldLackEarlierChanges() throws Exception {
        Summed<String, Long> sums = Producer.source(lines()).sumByKey(counts(), (line, out) -> out.emit(line, 1L));
        Tail early = sums.keys().write(sink("early"));
        append("first", "a\n");
        run(early, Options.none());
        assertThatThrownBy(() -> start(early.also((Tail) sums.keys().write(sink("late")))))
                .isInstanceOf(TallybirdException.class)
                .hasMessageContainingAll("late", "follows store 'counts'", "lack the earlier changes");

        append("first", "b\n");
        run(sums, Options.none());
        assertThatThrownBy(() -> start(early)).hasMessageContainingAll("early", "lack the earlier changes");
        assertThat(written("early")).containsExactly("a");
    }

    @Test
    void refusesToDropOrMisreadEntriesThatWait() throws Exception {
        append("first", "oops\n");
        Summed<String, Long> first = Producer.source(lines()).sumByKey(counts(), (line, out) -> out.emit(line, 1L));
        Summed<String, Long> second = first.mapValues(Change::delta).sumByKey(store("second"));
        assertThatThrownBy(() ->
                        run(second.map(pair -> "" + Long.parseLong(pair.key())).write(sink("out")), Options.none()))
                .isInstanceOf(RecordException.class);

        for (Tail edited : List.<Tail>of(first, second)) {
            assertThatThrownBy(() -> start(edited))
                    .isInstanceOf(TallybirdException.class)
                    .hasMessageContaining("holds entries for store 'second' (sums by key and instant)");
        }
        run(second.filterKeys(key -> !key.isEmpty()).keys().write(sink("out")), Options.none());
        assertThat(written("out")).containsExactly("oops");
    }

    @Test
    void aSumAfterASumMustCommute() {
        Tail job = Producer.source(lines())
                .sumByKey(counts(), (String line, ToPairs.Emitter<String, Long> out) -> out.emit(line, 1L))
                .sumByKey(
                        Store.online(JOINED, RocksDbStore.at(directory.resolve("joined"))),
                        (pair, out) -> out.emit("all", pair.key()));
        assertThatThrownBy(() -> StormPlatform.local().plan(job))
                .isInstanceOf(PlanException.class)
                .hasMessageContainingAll("sumByKey #3", "store 'joined' must commute");
    }

    @Test
    void explainShowsStagesShufflesTheTrapAndOptions() {
        Tail job = Producer.source(lines())
                .sumByKey(counts(), (String line, ToPairs.Emitter<String, Long> out) -> out.emit(line, 1L))
                .name("counts")
                .keys()
                .write(sink("keys"))
                .trap(trap());
        Options options = Options.forName("counts", new FlushInterval(Duration.ofMillis(200)))
                .transformConfig(settings -> settings);
        assertThat(StormPlatform.local(options).plan(job).explain().toText())
                .containsSubsequence(
                        "spout-1",
                        "SourceParallelism = 1 (built in)",
                        "(shuffle grouping): chunks",
                        "(direct grouping, by the shard of each key): sums by key and instant",
                        "queue in the outbox for sink",
                        "FlushInterval = 200ms (set at 'counts')",
                        "spout-2, after summer-1",
                        "read the outbox of store 'counts'",
                        "(direct grouping, to one shard): encoded records",
                        "commit to the trap",
                        "transformConfig");
    }

    private Source<String> timedLines() {
        return TextFiles.parsed(input().toString(), line -> line, line -> Long.parseLong(word(line, 0)));
    }

    private static String word(String line, int index) {
        return line.split(" ", -1)[index];
    }

    private Sink<Trapped> trap() {
        return TextFiles.sink(directory.resolve("trap"), Batcher.single(), Trapped::toLine);
    }

    private static void publish(VersionedStore versions, long number, long end, long total) throws IOException {
        BatchTarget target = versions.target(COUNTS);
        String run = "run" + number;
        var cell = new WrittenCell();
        Codecs.string().write("k", cell.key);
        COUNTS.semigroup().codec().write(total, cell.value);
        try (PartWriter part = target.openPart(run, "part")) {
            part.append(cell.finish(0));
            part.finish();
        }
        target.publish(
                new Publication(number, run, List.of("part"), true, new Progress(new DateRange(0, end), List.of())));
    }
}
