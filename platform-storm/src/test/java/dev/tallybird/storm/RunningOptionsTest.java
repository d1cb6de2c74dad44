package dev.tallybird.storm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.option.CacheSize;
import dev.tallybird.option.FlatMapParallelism;
import dev.tallybird.option.MonoidIsCommutative;
import dev.tallybird.option.Options;
import dev.tallybird.option.SinkParallelism;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Tail;
import dev.tallybird.store.Store;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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
}
