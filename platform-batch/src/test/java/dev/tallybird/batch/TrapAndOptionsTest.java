package dev.tallybird.batch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.Counter;
import dev.tallybird.files.TextFiles;
import dev.tallybird.option.FlatMapShards;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Tail;
import dev.tallybird.time.Batcher;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The trap over several runs, and the options that shape a run's tasks. */
class TrapAndOptionsTest {
    private static final Counter SEEN = new Counter("seen");
    private static final Set<String> THREADS = ConcurrentHashMap.newKeySet();

    private final Workspace workspace;

    TrapAndOptionsTest(@TempDir Path directory) throws IOException {
        this.workspace = new Workspace(directory);
    }

    @Test
    void eachBadRecordIsTrappedOnceThoughItsFileIsReadAgain() throws IOException {
        Path file = Files.write(
                workspace.inputs.resolve("a"),
                List.of(
                        Event.at(0, "k", "x").line(),
                        "soon",
                        Event.at(0, "k", "1").line(),
                        Event.at(1, "k", "y").line()));
        Path trap = workspace.outputs.resolve("trap");
        BatchPlan plan = BatchPlatform.local()
                .plan(workspace
                        .events
                        .sumByKey(workspace.counts, (event, out) -> {
                            out.emit("rows", 1L);
                            out.emit("sum", Long.parseLong(event.text()));
                        })
                        .trap(TextFiles.sink(trap, Batcher.single(), bad -> bad.place() + " " + bad.node())));

        assertThat(plan.run(DateRange.until(Instant.ofEpochMilli(Event.HOUR))).trapped())
                .isEqualTo(2);
        assertThat(plan.run().summary()).contains("1 records trapped");
        assertThat(plan.run().trapped()).isZero();

        assertThat(Workspace.linesUnder(trap))
                .containsExactly(file + ":1 sumByKey #2", file + ":2 source", file + ":4 sumByKey #2");
        assertThat(Workspace.totalsOf(workspace.counts)).isEqualTo(Map.of("rows", 1L, "sum", 1L));
    }

    @Test
    void flatMapShardsSpreadOneSmallInputOverTasksAndKeepItsOrder() throws IOException {
        List<Event> events = IntStream.range(0, 300)
                .mapToObj(i -> new Event(i % 2, "k", i + ","))
                .toList();
        workspace.write("a", events);
        Tail job = workspace
                .events
                .name("in")
                .map(event -> {
                    SEEN.increment();
                    return event;
                })
                .write(TextFiles.sink(workspace.outputs.resolve("copy"), Batcher.hours(1), Event::line))
                .sumByKey(workspace.trails, (event, out) -> out.emit(event.key(), event.text()))
                .also(workspace.counting());
        BatchPlan plan =
                BatchPlatform.local(Options.forName("in", new FlatMapShards(5))).plan(job);

        BatchResult result = plan.run();

        assertThat(Workspace.partsUnder(workspace.outputs.resolve("copy")))
                .as("a part for each task that ran the operators")
                .hasSize(5);
        workspace.assertHolds(events);
        assertThat(result.counters()).isEqualTo(Map.of("seen", 300L));
        assertThat(plan.explain().toText())
                .contains(
                        "2 MapReduce jobs",
                        "FlatMapShards = 5 (set at 'in')",
                        "shuffle in job 1: deals out",
                        "after reduce 1",
                        "shuffle in job 2: by key and event time");
    }

    @Test
    void transformConfigHasTheLastWordOnHadoopsSettings() throws IOException {
        workspace.write(
                "a",
                IntStream.range(0, 300).mapToObj(i -> new Event(0, "k" + i, "")).toList());
        Tail job = workspace.events.sumByKey(
                workspace.counts,
                (event, out) -> THREADS.add(Thread.currentThread().getName()));

        BatchPlatform.local(Options.defaults(new FlatMapShards(6)).transformConfig(settings -> {
                    settings.put(LocalJobRunner.LOCAL_MAX_REDUCES, 6);
                    return settings;
                }))
                .plan(job)
                .run();

        assertThat(THREADS)
                .as("the threads of a pool that is otherwise as large as the machine")
                .hasSize(6);
    }
}
