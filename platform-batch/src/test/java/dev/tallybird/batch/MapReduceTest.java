package dev.tallybird.batch;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.Pair;
import dev.tallybird.PlanException;
import dev.tallybird.RecordException;
import dev.tallybird.TallybirdException;
import dev.tallybird.batch.BatchResult.OutputResult;
import dev.tallybird.option.CacheSize;
import dev.tallybird.option.MonoidIsCommutative;
import dev.tallybird.option.Option;
import dev.tallybird.option.Options;
import dev.tallybird.option.Reducers;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Tail;
import dev.tallybird.service.Service;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.Source;
import dev.tallybird.store.Store;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What happens inside a run: its tasks, its options and its failures. */
class MapReduceTest {
    private static final Set<File> WORK_DIRECTORIES_SEEN = ConcurrentHashMap.newKeySet();

    private final Workspace workspace;

    MapReduceTest(@TempDir Path directory) throws IOException {
        this.workspace = new Workspace(directory);
    }

    @ParameterizedTest
    @ValueSource(ints = {500, Integer.MAX_VALUE})
    void tiesInTimeFollowFileAndPositionAcrossMappersAndReducers(int cacheSize) throws IOException {
        var random = new SplittableRandom(cacheSize);
        var all = new ArrayList<Event>();
        for (String file : List.of("a", "b", "c")) {
            List<Event> events = IntStream.range(0, 40_000)
                    .mapToObj(i -> Event.at(random.nextInt(-6, 6) / 2.0, "key" + random.nextInt(700), file + i))
                    .toList();
            workspace.write(file, events);
            all.addAll(events);
        }

        run(workspace.job(), new CacheSize(cacheSize), new Reducers(3));

        workspace.assertHolds(all);
        assertThat(Workspace.partsUnder(workspace.outputs.resolve("copy")))
                .as("a part for each mapper")
                .hasSizeGreaterThanOrEqualTo(Math.min(2, Runtime.getRuntime().availableProcessors()));
    }

    @Test
    void tiesBetweenSourcesFollowTheirOrderInTheJob() {
        Producer<String> first = Producer.source(Source.of(List.of("1b", "0a", "1c"), text -> text.charAt(0)));
        Producer<String> second = Producer.source(Source.of(List.of("1y", "0x"), text -> text.charAt(0)));

        run(first.merge(second).sumByKey(workspace.trails, (text, out) -> out.emit("k", text)));

        assertThat(Workspace.totalsOf(workspace.trails)).isEqualTo(Map.of("k", "0a0x1b1c1y"));
    }

    @Test
    void moreKeysThanTheTableHoldsAreAllSummed() throws IOException {
        List<Event> events = IntStream.range(0, 100_000)
                .mapToObj(i -> new Event(i % 7, "key" + i % 40_000, i + ","))
                .toList();
        workspace.write("a", events);

        assertThat(run(workspace.job(), new CacheSize(5000)).shuffled()).isGreaterThan(40_000);
        workspace.assertHolds(events);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2, Integer.MAX_VALUE})
    void cacheSizeBoundsWhatIsSummedBeforeTheShuffle(int keys) throws IOException {
        workspace.write(
                "a",
                "aabaab"
                        .chars()
                        .mapToObj(key -> new Event(0, Character.toString(key), "x"))
                        .toList());

        assertThat(run(workspace.counting(), new CacheSize(keys)).shuffled())
                .isEqualTo(Map.of(0, 6L, 2, 4L, Integer.MAX_VALUE, 2L).get(keys));
        assertThat(Workspace.totalsOf(workspace.counts)).isEqualTo(Map.of("a", 4L, "b", 2L));
    }

    @Test
    void monoidIsCommutativeDecidesWhetherTimesAreSorted() throws IOException {
        workspace.write("a", new Event(3, "k", "c"), new Event(1, "k", "a"), new Event(2, "k", "b"));

        assertThat(run(workspace.trailing(), new MonoidIsCommutative(true)).shuffled())
                .isEqualTo(1);
        assertThat(run(workspace.counting(), new MonoidIsCommutative(false)).shuffled())
                .isEqualTo(3);
        assertThat(Workspace.totalsOf(workspace.trails)).isEqualTo(Map.of("k", "cab"));
        assertThat(Workspace.totalsOf(workspace.counts)).isEqualTo(Map.of("k", 3L));
    }

    @Test
    void reducersSetEachStoresPartsAndMayChangeBetweenRuns() throws IOException {
        List<String> keys = IntStream.range(0, 50).mapToObj(i -> "k" + i).toList();
        workspace.write("a", keys.stream().map(key -> Event.at(0, key, "a")).toList());
        BatchPlatform.local(Options.forName("five", new Reducers(5)).andDefaults(new Reducers(2)))
                .plan(Tail.all(workspace.counting(), workspace.trailing().name("five")))
                .run();

        assertThat(Workspace.partsUnder(workspace.outputs.resolve("counts"))).hasSize(2);
        assertThat(Workspace.partsUnder(workspace.outputs.resolve("trails"))).hasSize(5);

        workspace.write("b", keys.stream().map(key -> Event.at(1, key, "b")).toList());
        run(workspace.trailing(), new Reducers(3));
        try (var client = workspace.trails.openClient()) {
            assertThat(keys).allSatisfy(key -> assertThat(client.get(key)).contains("ab"));
        }
    }

    @Test
    void aBadRecordPublishesNothingAndLeavesNoParts() throws IOException {
        Event good = Event.at(0, "k", "a");
        Event next = Event.at(1, "k", "b");
        workspace.write("a", good);
        workspace.run();
        List<Path> before = Workspace.filesUnder(workspace.outputs);
        // Large enough that, with two cores, another mapper finishes its part.
        Path bad = Files.writeString(workspace.inputs.resolve("b"), (next.line() + "\n").repeat(150_000) + "soon\n");

        assertThatThrownBy(workspace::run)
                .isInstanceOf(RecordException.class)
                .hasMessageContainingAll(bad + ":150001", "soon");
        assertThat(Workspace.filesUnder(workspace.outputs)).isEqualTo(before);
        workspace.assertHolds(good);

        workspace.write("b", next);
        workspace.run();
        workspace.assertHolds(good, next);
    }

    @Test
    void aFailedRunRemovesItsWorkDirectory() throws IOException {
        workspace.write("a", Event.at(0, "k", "a"));
        List<File> before = workDirectories();
        Tail job = workspace.events.sumByKey(workspace.counts, (event, out) -> {
            WORK_DIRECTORIES_SEEN.addAll(workDirectories());
            throw new IllegalStateException("refused");
        });

        assertThatThrownBy(() -> run(job)).hasMessageContaining("refused");
        // Other processes may have directories there too.
        assertThat(WORK_DIRECTORIES_SEEN).anyMatch(directory -> !before.contains(directory) && !directory.exists());
    }

    @Test
    void anOverflowInAReducerPublishesNothing() throws IOException {
        workspace.write("a", Event.at(0, "big", "a"), Event.at(0, "big", "b"));
        Tail job = Tail.all(
                workspace.copying(),
                workspace.events.sumByKey(workspace.counts, (event, out) -> out.emit(event.key(), Long.MAX_VALUE)));

        assertThatThrownBy(() -> run(job, new CacheSize(0), new Reducers(3)))
                .isInstanceOf(TallybirdException.class)
                .hasMessageContainingAll("key big", "overflow");
        assertThat(Workspace.filesUnder(workspace.outputs)).isEmpty();
    }

    @Test
    void runsOnAGivenConfigurationWithoutChangingIt() throws IOException {
        List<Event> events = List.of(Event.at(1, "k", "b"), Event.at(0, "k", "a"));
        workspace.write("a", events);
        var configuration = new Configuration();
        String temporary = configuration.get("hadoop.tmp.dir");

        BatchPlatform.on(configuration, Options.none()).plan(workspace.job()).run();

        workspace.assertHolds(events);
        assertThat(configuration.get("hadoop.tmp.dir")).isEqualTo(temporary);
    }

    @Test
    void everyMissingCapabilityIsReportedAtOnce() {
        Source<String> unreadable = () -> "a pipe";
        Service<String, String> forgetful = () -> "a cache";
        Tail job = Producer.source(unreadable)
                .name("in")
                .write(Sink.inMemory("the screen"))
                .mapToPair(word -> Pair.of(word, 1L))
                .leftJoin(forgetful)
                .name("join")
                .sumByKey(Store.inMemory(workspace.counts.schema()), (joined, out) -> out.emit(joined.key(), 1L));

        assertThatThrownBy(() -> BatchPlatform.local().plan(job))
                .isInstanceOf(PlanException.class)
                .hasMessageContainingAll(
                        "4 problems",
                        "in 'in': a pipe cannot be read",
                        "the screen cannot be written",
                        "in 'join': a cache keeps no history",
                        "'counts' has no offline layer");
    }

    private static OutputResult run(Tail job, Option... defaults) {
        return BatchPlatform.local(Options.defaults(defaults))
                .plan(job)
                .run()
                .outputs()
                .get(0);
    }

    private static List<File> workDirectories() {
        var temporary = new File(System.getProperty("java.io.tmpdir"));
        return List.of(requireNonNull(temporary.listFiles((parent, name) -> name.startsWith(
                "tallybird-scratch-" + Long.toHexString(ProcessHandle.current().pid())))));
    }
}
