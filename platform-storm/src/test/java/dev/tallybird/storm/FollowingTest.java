package dev.tallybird.storm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.TallybirdException;
import dev.tallybird.files.TextFiles;
import dev.tallybird.option.FlatMapParallelism;
import dev.tallybird.option.Options;
import dev.tallybird.option.SinkParallelism;
import dev.tallybird.producer.Tail;
import dev.tallybird.source.Source;
import dev.tallybird.store.HybridStore;
import dev.tallybird.target.Progress;
import dev.tallybird.target.Publication;
import dev.tallybird.time.DateRange;
import dev.tallybird.versioned.VersionedStore;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FollowingTest extends ClusterFixture {
    @Test
    void followsAGrowingFileAndANewFileByWholeLines() throws Exception {
        append("first", "a b\nhal");
        try (RunningJob job = start(wordCount(lines(), counts()))) {
            probe.await(() -> totals(counts()).equals(Map.of("a", 1L, "b", 1L)));
            append("first", "f a\n");
            probe.await(() -> totals(counts()).equals(Map.of("a", 2L, "b", 1L, "half", 1L)));
            append("second", "b c\nunfinished");
            probe.await(() -> totals(counts()).containsKey("c"));
            job.drain();
        }
        assertThat(totals(counts())).isEqualTo(Map.of("a", 2L, "b", 2L, "half", 1L, "c", 1L, "unfinished", 1L));
    }

    @Test
    void aJobClosedAsSoonAsItIsStartedLeavesTheClusterUsable() throws Exception {
        append("first", "a b\n");
        Tail job = wordCount(lines(), counts());
        start(job).close();

        run(job, Options.none());
        assertThat(totals(counts())).isEqualTo(Map.of("a", 1L, "b", 1L));
    }

    @Test
    void aSecondRunChangesNothing() throws Exception {
        append("first", "a b\na\n");
        Tail job = wordCount(lines(), counts());
        assertThat(run(job, Options.none()).events()).isEqualTo(2);
        List<Probe.Commit> commits = probe.commits();

        assertThat(run(job, Options.none()).events()).isZero();
        assertThat(probe.commits()).isEqualTo(commits);
        assertThat(totals(counts())).isEqualTo(Map.of("a", 2L, "b", 1L));
    }

    @Test
    void resumesWithOtherParallelismAfterBeingStoppedMidway() throws Exception {
        append("first", "a b c d e f\n".repeat(200_000));
        Tail job = wordCount(lines(), counts());
        RunningJob first = StormPlatform.local(Options.defaults(new FlatMapParallelism(3), new SinkParallelism(4)))
                .plan(job)
                .start();
        try (first) {
            probe.await(() -> !probe.commits().isEmpty());
        }
        append("first", "a\n");

        run(job, Options.defaults(new FlatMapParallelism(1), new SinkParallelism(3)));
        assertThat(totals(counts()))
                .isEqualTo(Map.of(
                        "a", 200_001L, "b", 200_000L, "c", 200_000L, "d", 200_000L, "e", 200_000L, "f", 200_000L));
    }

    @Test
    void refusesARenamedSource() throws Exception {
        append("first", "a\n");
        run(wordCount(lines().withId("old"), counts()), Options.none());

        assertThatThrownBy(() -> run(wordCount(lines().withId("new"), counts()), Options.none()))
                .isInstanceOf(TallybirdException.class)
                .hasMessageContainingAll("[old]", "[new]", "withId");
        assertThat(totals(counts())).isEqualTo(Map.of("a", 1L));
    }

    @Test
    void countsTheEventsOfBatchesThatAVersionCoversAsLate() throws Exception {
        var versions = VersionedStore.at(directory.resolve("versions"));
        var firstHour = new Progress(new DateRange(0, 3_600_000), List.of());
        versions.target(COUNTS).publish(new Publication(1, "run", List.of(), true, firstHour));
        var store = HybridStore.of(COUNTS, versions, layer(4));
        append("first", "5\n3599999\n3600000\n");
        Source<String> times = TextFiles.parsed(input().toString(), line -> line, Long::parseLong);

        RunningJob.OutputProgress progress = run(wordCount(times, store), Options.none());
        assertThat(progress.events()).isEqualTo(3);
        assertThat(progress.late()).isEqualTo(2);
        assertThat(totals(store)).isEqualTo(Map.of("3600000", 1L));
    }
}
