package dev.tallybird.batch;

import static dev.tallybird.batch.BatchResult.Outcome.PUBLISHED;
import static dev.tallybird.batch.BatchResult.Outcome.REBUILT;
import static dev.tallybird.batch.BatchResult.Outcome.UP_TO_DATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.RecordException;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.batch.BatchResult.Outcome;
import dev.tallybird.producer.Tail;
import dev.tallybird.store.Store;
import dev.tallybird.time.Batcher;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs, one after another, of jobs that read a store's totals. */
class ChainedSumsTest {
    private final Workspace workspace;

    ChainedSumsTest(@TempDir Path directory) throws IOException {
        this.workspace = new Workspace(directory);
    }

    @Test
    void aLaterRunTakesPreviousFromTheLastVersionAndNeedsNoOldInput() throws IOException {
        Store<String, Long> distinct = workspace.store("distinct", Monoids.longSum(), Batcher.single());
        workspace.write("a", Event.at(0, "x", ""), Event.at(0.5, "y", ""), Event.at(0.6, "x", ""));
        assertThat(run(firstSeen(distinct), DateRange.ALL).jobs()).isEqualTo(2);

        workspace.delete("a");
        workspace.write("b", Event.at(0.7, "y", ""), Event.at(2, "z", ""));

        assertThat(outcomes(firstSeen(distinct), DateRange.ALL)).containsExactly(PUBLISHED, PUBLISHED);
        assertThat(Workspace.totalsOf(distinct)).isEqualTo(Map.of("keys", 3L));
        assertThat(run(firstSeen(distinct), DateRange.ALL).jobs()).isZero();
    }

    @Test
    void aLateEventHasTheChangesAfterItComputedAfresh() throws IOException {
        Store<String, String> arrivals = workspace.store("arrivals", Monoids.concatenation(), Batcher.hours(1));
        Tail job = workspace
                .counting()
                .filterValues(change -> change.previous().isEmpty())
                .sumByKey(arrivals, (change, out) -> out.emit("order", change.key()));
        workspace.write("a", Event.at(1, "x", ""), Event.at(2, "y", ""));
        run(job, DateRange.ALL);

        workspace.write("b", Event.at(0, "y", ""));

        assertThat(outcomes(job, DateRange.ALL)).containsExactly(REBUILT, REBUILT);
        assertThat(Workspace.totalsOf(arrivals)).isEqualTo(Map.of("order", "yx"));
    }

    @Test
    void deltasNeedNoSecondJobAndTakeALateEventAsOneMoreLayer() throws IOException {
        Store<String, Long> all = workspace.store("all", Monoids.longSum(), Batcher.days(1));
        Tail job = workspace.counting().deltas().mapKeys(key -> "all").sumByKey(all);
        workspace.write("a", Event.at(5, "x", ""));
        assertThat(run(job, DateRange.ALL).jobs()).isOne();

        workspace.delete("a");
        workspace.write("b", Event.at(0, "y", ""));

        assertThat(outcomes(job, DateRange.ALL)).containsExactly(PUBLISHED, PUBLISHED);
        assertThat(Workspace.totalsOf(all)).isEqualTo(Map.of("all", 2L));
    }

    @Test
    void aStoreIsNotHeldBackByAReaderWithLongerBatches() throws IOException {
        Store<String, Long> distinct = workspace.store("distinct", Monoids.longSum(), Batcher.days(1));
        workspace.write(
                "a",
                Event.at(1, "x", ""),
                Event.at(25, "y", ""),
                Event.at(26, "x", ""),
                Event.at(30, "y", ""),
                Event.at(31, "z", ""));

        run(firstSeen(distinct), until(27));
        assertThat(Workspace.totalsOf(workspace.counts)).isEqualTo(Map.of("x", 2L, "y", 1L));
        assertThat(Workspace.totalsOf(distinct)).isEqualTo(Map.of("keys", 1L));

        run(firstSeen(distinct), until(48));
        assertThat(Workspace.totalsOf(workspace.counts)).isEqualTo(Map.of("x", 2L, "y", 2L, "z", 1L));
        assertThat(Workspace.totalsOf(distinct)).isEqualTo(Map.of("keys", 3L));
    }

    @Test
    void aReaderThatPublishedBeforeACrashIsNotFedTwice() throws IOException {
        Store<String, Long> distinct = workspace.store("distinct", Monoids.longSum(), Batcher.hours(1));
        workspace.write("a", Event.at(0, "x", ""));
        run(firstSeen(distinct), DateRange.ALL);
        workspace.write("b", Event.at(1, "y", ""));
        run(firstSeen(distinct), DateRange.ALL);
        Files.delete(workspace.outputs.resolve("counts/versions/2"));
        workspace.delete("a");

        assertThat(outcomes(firstSeen(distinct), DateRange.ALL)).containsExactly(PUBLISHED, UP_TO_DATE);
        assertThat(Workspace.totalsOf(workspace.counts)).isEqualTo(Map.of("x", 1L, "y", 1L));
        assertThat(Workspace.totalsOf(distinct)).isEqualTo(Map.of("keys", 2L));
    }

    @Test
    void aReaderAddedLaterGetsAllTheChanges() throws IOException {
        Store<String, Long> distinct = workspace.store("distinct", Monoids.longSum(), Batcher.hours(1));
        workspace.write("a", Event.at(0, "x", ""), Event.at(1, "y", ""));
        run(workspace.counting(), DateRange.ALL);

        assertThat(outcomes(firstSeen(distinct), DateRange.ALL)).containsExactly(REBUILT, PUBLISHED);
        assertThat(Workspace.totalsOf(distinct)).isEqualTo(Map.of("keys", 2L));
    }

    @Test
    void aReaderFollowsItsStoresStartBackThoughItsOwnStays() throws IOException {
        Store<String, Long> distinct = workspace.store("distinct", Monoids.longSum(), Batcher.days(1));
        workspace.write("a", Event.at(1, "x", ""), Event.at(6, "y", ""));
        run(firstSeen(distinct), new DateRange(5 * Event.HOUR, 24 * Event.HOUR));

        run(firstSeen(distinct), new DateRange(0, 24 * Event.HOUR));

        assertThat(Workspace.totalsOf(workspace.counts)).isEqualTo(Map.of("x", 1L, "y", 1L));
        assertThat(Workspace.totalsOf(distinct)).isEqualTo(Map.of("keys", 2L));
    }

    @Test
    void aFailureAfterAShuffleNamesTheLineOfItsEvent() throws IOException {
        workspace.write("a", Event.at(0, "x", "a"), Event.at(1, "x", "b"), Event.at(2, "x", "c"));
        Tail job = workspace
                .trailing()
                .sumByKey(
                        workspace.counts,
                        (change, out) ->
                                out.emit("k", 1L / (change.value().delta().charAt(0) - 'b')));

        assertThatThrownBy(() -> run(job, DateRange.ALL))
                .isInstanceOf(RecordException.class)
                .hasMessageContainingAll(workspace.inputs.resolve("a") + ":2", "by zero");
        assertThat(Workspace.filesUnder(workspace.outputs)).isEmpty();
    }

    /** Three sums in a row, each with its own batches, through files that come in any order and runs that end anywhere. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void manyRunsEqualAPlainLoop(long seed) throws IOException {
        var random = new SplittableRandom(seed);
        Store<String, Long> first = workspace.store("first", Monoids.longSum(), Batcher.hours(random.nextInt(1, 4)));
        Store<String, Long> newcomers =
                workspace.store("newcomers", Monoids.longSum(), Batcher.hours(random.nextInt(1, 4)));
        Store<String, Long> crowded =
                workspace.store("crowded", Monoids.longSum(), Batcher.hours(random.nextInt(1, 4)));
        Tail job = workspace
                .events
                .sumByKey(first, (event, out) -> out.emit(event.key(), 1L))
                .filterValues(change -> change.previous().isEmpty())
                .sumByKey(newcomers, (change, out) -> out.emit(change.key().substring(0, 1), 1L))
                .filterValues(change -> change.previous().orElse(0L) < 3 && change.total(Monoids.longSum()) >= 3)
                .sumByKey(crowded, (change, out) -> out.emit(change.key(), 1L));
        var all = new ArrayList<Event>();

        for (int hour = 0; hour < 12; hour += 2) {
            int from = random.nextInt(4) == 0 ? 0 : hour;
            List<Event> events = random.doubles(6, from, hour + 2)
                    .mapToObj(at -> Event.at(at, random.nextInt(5) + "" + random.nextInt(5), ""))
                    .toList();
            workspace.write("file" + hour, events);
            all.addAll(events);
            run(job, until(hour + random.nextInt(4)));
        }
        run(job, until(24));

        Map<String, Long> expected = all.stream()
                .map(Event::key)
                .distinct()
                .collect(Collectors.groupingBy(key -> key.substring(0, 1), Collectors.counting()));
        assertThat(Workspace.totalsOf(newcomers)).isEqualTo(expected);
        assertThat(Workspace.totalsOf(crowded))
                .isNotEmpty()
                .isEqualTo(expected.keySet().stream()
                        .filter(digit -> expected.get(digit) >= 3)
                        .collect(Collectors.toMap(digit -> digit, digit -> 1L)));
    }

    private Tail firstSeen(Store<String, Long> distinct) {
        return workspace
                .counting()
                .filterValues(change -> change.previous().isEmpty())
                .sumByKey(distinct, (change, out) -> out.emit("keys", 1L));
    }

    private static DateRange until(int hour) {
        return DateRange.until(Instant.ofEpochMilli(hour * Event.HOUR));
    }

    private static BatchResult run(Tail job, DateRange range) {
        return BatchPlatform.local().plan(job).run(range);
    }

    private static List<Outcome> outcomes(Tail job, DateRange range) {
        return run(job, range).outputs().stream()
                .map(BatchResult.OutputResult::outcome)
                .toList();
    }
}
