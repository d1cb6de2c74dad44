package dev.tallybird.storm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.PlanException;
import dev.tallybird.TallybirdException;
import dev.tallybird.option.CacheSize;
import dev.tallybird.option.FlatMapParallelism;
import dev.tallybird.option.FlushInterval;
import dev.tallybird.option.MonoidIsCommutative;
import dev.tallybird.option.Options;
import dev.tallybird.option.SinkParallelism;
import dev.tallybird.option.SourceParallelism;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Summed;
import dev.tallybird.producer.Tail;
import dev.tallybird.source.Chunk;
import dev.tallybird.source.Events;
import dev.tallybird.source.Log;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Position;
import dev.tallybird.source.Source;
import dev.tallybird.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.storm.Config;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each option, as seen from inside a running job. Every file is small enough to be one chunk. */
class RunningOptionsTest extends ClusterFixture {
    private static final int FILES = 24;

    @BeforeEach
    void writeFiles() throws IOException {
        for (int file = 0; file < FILES; file++) {
            append("file-" + (char) ('a' + file), (file + ";\n").repeat(3));
        }
    }

    @Test
    void byDefaultAChunkIsSummedBeforeTheShuffleAndChunksShareCommits() throws Exception {
        assertThat(runCount(Options.none()).shuffled()).isEqualTo(FILES);
        assertThat(probe.commits()).hasSizeLessThan(FILES);
    }

    @Test
    void cacheSizeBeforeTheSumBoundsTheTableInFrontOfTheShuffle() throws Exception {
        assertThat(runCount(Options.forName("words", new CacheSize(0))).shuffled())
                .isEqualTo(3 * FILES);
        assertThat(probe.commits()).hasSizeLessThan(FILES);
    }

    @Test
    void cacheSizeOnTheSumBoundsWhatASummerGathers() throws Exception {
        Options options = Options.forName("counts", new CacheSize(0)).andForName("words", CacheSize.HEAP);
        assertThat(runCount(options).shuffled()).isEqualTo(FILES);
        assertThat(probe.commits()).hasSize(FILES);
    }

    @Test
    void parallelismSetsTheNumberOfTasks() throws Exception {
        Probe calls = probe;
        Tail job = Producer.source(lines())
                .filter(line -> calls.call() > 0)
                .name("words")
                .sumByKey(Store.online(COUNTS, layer(8)), (line, out) -> out.emit(line, 1L))
                .name("counts");
        run(job, Options.forName("words", new FlatMapParallelism(3)).andForName("counts", new SinkParallelism(5)));

        assertThat(probe.callers()).hasSize(3);
        assertThat(probe.commits().stream().map(Probe.Commit::thread).distinct())
                .hasSize(5);
    }

    @Test
    void aSumThatDoesNotCommuteCatchesUpOnOneFileAfterAnother() throws Exception {
        assertThat(runConcatenation(Options.none()))
                .isEqualTo(IntStream.range(0, FILES)
                        .mapToObj(file -> (file + ";").repeat(3))
                        .collect(Collectors.joining()));
        assertThat(probe.commits()).hasSize(FILES);
    }

    @Test
    void monoidIsCommutativeLetsFilesBeReadSideBySide() throws Exception {
        runConcatenation(Options.defaults(new MonoidIsCommutative(true)));
        assertThat(probe.commits()).hasSizeLessThan(FILES);
    }

    @Test
    void monoidIsCommutativeCanDenyItToo() throws Exception {
        runCount(Options.defaults(new MonoidIsCommutative(false)));
        List<String> partitions = probe.commits().stream()
                .flatMap(commit -> commit.partitions().stream())
                .toList();
        assertThat(partitions).isSorted();
        assertThat(probe.commits()).hasSize(FILES);
    }

    @Test
    void sourceParallelismSharesThePartitionsAndMayChangeBetweenRuns() throws Exception {
        Store<String, Long> store = Store.online(COUNTS, layer(2));
        run(wordCount(new WatchedSource(lines(), probe), store), Options.defaults(new SourceParallelism(3)));
        assertThat(probe.callers()).hasSize(3);
        assertThat(totals(store).values()).hasSize(FILES).containsOnly(3L);

        try (RunningJob running = StormPlatform.local(Options.defaults(new SourceParallelism(5)))
                .plan(wordCount(lines(), store))
                .start()) {
            for (int round = 0; round < 3; round++) {
                append("file-a", "before rotation " + round + "\n");
                running.drain();
                Files.move(input().resolve("file-a"), input().resolve("file-a." + round));
                append("file-a", "after" + round + " rotation\n");
            }
            running.drain();
        }
        assertThat(totals(store)).containsAllEntriesOf(Map.of("0;", 3L, "before", 3L, "rotation", 6L));
    }

    @Test
    void aHaltReachesTheTaskThatHasThePartition() throws Exception {
        append("file-b", "bad\n");
        append("file-c", "bad\n");
        Tail job = Producer.source(lines())
                .sumByKey(counts(), (line, out) -> out.emit("" + Long.parseLong(line.replace(";", "")), 1L));
        assertThatThrownBy(() -> run(job, Options.defaults(new SourceParallelism(3))))
                .hasMessageContainingAll("file-b:4", "file-c:4");
        assertThat(totals(counts())).hasSize(FILES - 2);
    }

    @Test
    void sourceParallelismIsRefusedForASumThatDoesNotCommute() {
        assertThatThrownBy(() -> runConcatenation(Options.defaults(new SourceParallelism(2))))
                .isInstanceOf(PlanException.class)
                .hasMessageContainingAll("SourceParallelism is 2", "does not commute");
    }

    @Test
    void aFlushIntervalOfZeroCommitsEachChunkAsItComes() throws Exception {
        runCount(Options.forName("counts", new FlushInterval(Duration.ZERO)));
        assertThat(probe.commits()).hasSize(FILES);
    }

    @Test
    void aLongFlushIntervalGathersWhatComesLater() throws Exception {
        Probe calls = probe;
        Tail job = Producer.source(lines())
                .filter(line -> {
                    if (calls.call() % 3 == 0) {
                        LockSupport.parkNanos(10_000_000);
                    }
                    return true;
                })
                .sumByKey(Store.online(COUNTS, layer(1)), (line, out) -> out.emit(line, 1L));
        run(job, Options.defaults(new FlushInterval(Duration.ofSeconds(5)), new FlatMapParallelism(1)));
        assertThat(probe.commits()).hasSize(1);
    }

    @Test
    void cacheSizeAfterAJunctionBoundsTheTableInFrontOfItsOutbox() throws Exception {
        Files.write(
                input().resolve("wide"),
                IntStream.range(0, 1_000).mapToObj(i -> "key" + i).toList());
        Summed<String, Long> sums = Producer.source(lines()).sumByKey(counts(), (line, out) -> out.emit(line, 1L));
        Tail job = Tail.all(
                sums.keys().name("bare").sumByKey(store("bare"), (key, out) -> out.emit("all", 1L)),
                sums.keys().sumByKey(store("cached"), (key, out) -> out.emit("all", 1L)));
        try (RunningJob running = StormPlatform.local(Options.forName("bare", new CacheSize(0)))
                .plan(job)
                .start()) {
            running.drain();
            assertThat(running.progress().get(1).shuffled()).isEqualTo(1_000 + 3 * FILES);
            assertThat(running.progress().get(2).shuffled()).isLessThan(100);
        }
    }

    @Test
    void transformConfigSetsTheTopologysOwnSettings() throws Exception {
        Probe calls = probe;
        Tail job = Producer.source(lines())
                .filter(line -> calls.call() > 0)
                .sumByKey(counts(), (line, out) -> out.emit(line, 1L));
        run(
                job,
                Options.defaults(new FlatMapParallelism(6), new SinkParallelism(4))
                        .transformConfig(settings -> {
                            settings.put(Config.TOPOLOGY_MAX_TASK_PARALLELISM, 2);
                            return settings;
                        }));
        assertThat(probe.callers()).hasSize(2);
    }

    @Test
    void settingsThatWouldHangTheTopologyAreRefused() {
        assertThatThrownBy(() -> runCount(
                        Options.none().transformConfig(settings -> Map.of(Config.TOPOLOGY_MAX_SPOUT_PENDING, 1))))
                .isInstanceOf(TallybirdException.class)
                .hasMessageContaining("topology.max.spout.pending");
    }

    private RunningJob.OutputProgress runCount(Options options) throws InterruptedException {
        Store<String, Long> store = Store.online(COUNTS, layer(1));
        RunningJob.OutputProgress progress = run(wordCount(lines(), store), options);
        Map<String, Long> totals = totals(store);
        assertThat(totals.values()).hasSize(FILES).containsOnly(3L);
        return progress;
    }

    private String runConcatenation(Options options) throws InterruptedException {
        Store<String, String> store = Store.online(JOINED, layer(1));
        run(Producer.source(lines()).sumByKey(store, (line, out) -> out.emit("all", line)), options);
        return totals(store).getOrDefault("all", "");
    }

    /** Notes the threads that read it. */
    private record WatchedSource(Source<String> source, Probe probe) implements Source<String>, Log<String> {
        @Override
        public String describe() {
            return source.describe();
        }

        @Override
        public Optional<Log<String>> log() {
            return Optional.of(this);
        }

        @Override
        public Events<String> decode(Chunk chunk) throws IOException {
            return source.log().orElseThrow().decode(chunk);
        }

        @Override
        public LogReader openReader() throws IOException {
            LogReader reader = source.log().orElseThrow().openReader();
            return new LogReader() {
                @Override
                public List<String> partitions(Map<String, Position> known) throws IOException {
                    return reader.partitions(known);
                }

                @Override
                public Optional<Chunk> read(String partition, Position from, Limit limit) throws IOException {
                    probe.call();
                    return reader.read(partition, from, limit);
                }
            };
        }
    }
}
