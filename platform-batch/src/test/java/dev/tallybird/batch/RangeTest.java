package dev.tallybird.batch;

import static dev.tallybird.batch.Event.HOUR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tallybird.batch.BatchResult.Outcome;
import dev.tallybird.batch.BatchResult.OutputResult;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How far a run goes. */
class RangeTest {
    private static final Event FIRST = Event.at(0.5, "k", "a");
    private static final Event SECOND = Event.at(1, "k", "b");
    private static final Event THIRD = Event.at(2.5, "k", "c");

    private final Workspace workspace;

    RangeTest(@TempDir Path directory) throws IOException {
        this.workspace = new Workspace(directory);
    }

    @Test
    void oneLongRunEqualsManyShortOnes(@TempDir Path elsewhere) throws IOException {
        var atOnce = new Workspace(elsewhere);
        var random = new SplittableRandom(1);
        var all = new ArrayList<Event>();
        for (String file : List.of("a", "b", "c")) {
            List<Event> events = IntStream.range(0, 200)
                    .mapToObj(i -> Event.at(random.nextInt(-24, 24) / 4.0, "k" + random.nextInt(9), file + i))
                    .toList();
            workspace.write(file, events);
            atOnce.write(file, events);
            all.addAll(events);
        }

        for (int hour = -5; hour <= 6; hour++) {
            long end = hour * HOUR;
            assertThat(workspace.run(until(hour)))
                    .extracting(OutputResult::outcome)
                    .containsOnly(Outcome.PUBLISHED);
            workspace.assertHolds(
                    all.stream().filter(event -> event.time() < end).toList());
        }
        atOnce.run();

        atOnce.assertHolds(all);
        workspace.assertHolds(all);
    }

    @Test
    void aSecondRunOrAnEarlierEndChangesNothing() throws IOException {
        workspace.write("a", FIRST, SECOND, THIRD);
        workspace.run();
        List<Path> files = Workspace.filesUnder(workspace.outputs);

        for (DateRange range : List.of(DateRange.ALL, until(1))) {
            assertThat(workspace.run(range))
                    .extracting(OutputResult::outcome, OutputResult::version, OutputResult::covered)
                    .containsOnly(tuple(Outcome.UP_TO_DATE, 1L, until(3)));
        }
        assertThat(Workspace.filesUnder(workspace.outputs)).isEqualTo(files);
    }

    @Test
    void anEndInsideABatchLeavesThatWholeBatchWaiting() throws IOException {
        workspace.write("a", THIRD, FIRST, SECOND);

        assertProgress(workspace.run(until(1.5)), Outcome.PUBLISHED, until(1), 1, 2);
        workspace.assertHolds(FIRST);
        assertProgress(workspace.run(until(1.9)), Outcome.UP_TO_DATE, until(1), 0, 2);
        assertProgress(workspace.run(), Outcome.PUBLISHED, until(3), 2, 0);
        workspace.assertHolds(FIRST, SECOND, THIRD);
    }

    @Test
    void anEventDated2099WaitsWithoutDraggingTheEnd() throws IOException {
        workspace.write(
                "a", FIRST, new Event(Instant.parse("2099-01-01T00:00:00Z").toEpochMilli(), "k", "z"));

        assertProgress(runAt(1000), Outcome.PUBLISHED, until(1), 1, 1);
        assertProgress(runAt(2000), Outcome.UP_TO_DATE, until(1), 0, 1);
        workspace.assertHolds(FIRST);
    }

    @Test
    void aBatchWaitsUntilTheClockClosesIt() throws IOException {
        workspace.write("a", FIRST, SECOND);

        assertThat(runAt(0.9))
                .extracting(OutputResult::outcome, OutputResult::version, OutputResult::eventsWaiting)
                .containsOnly(tuple(Outcome.WAITING, 0L, 2L));
        assertThat(Workspace.filesUnder(workspace.outputs)).isEmpty();
        assertProgress(runAt(1), Outcome.PUBLISHED, until(1), 1, 1);
        assertProgress(runAt(0.1), Outcome.UP_TO_DATE, until(1), 0, 1);
        assertProgress(runAt(2), Outcome.PUBLISHED, until(2), 1, 0);
        workspace.assertHolds(FIRST, SECOND);
    }

    @Test
    void eventsBeforeTheStartAreCountedUntilItMovesBack() throws IOException {
        workspace.write("a", FIRST, SECOND, THIRD);

        assertThat(workspace.run(new DateRange(HOUR + 1, 3 * HOUR)))
                .extracting(OutputResult::covered, OutputResult::eventsSkipped)
                .containsOnly(tuple(new DateRange(HOUR, 3 * HOUR), 1L));
        workspace.assertHolds(SECOND, THIRD);
        assertProgress(workspace.run(new DateRange(0, HOUR)), Outcome.REBUILT, new DateRange(0, 3 * HOUR), 3, 0);
        workspace.assertHolds(FIRST, SECOND, THIRD);
    }

    @Test
    void anOutputThatJoinsTheJobLaterCatchesUpAlone() throws IOException {
        workspace.write("a", FIRST, SECOND, THIRD);
        BatchPlatform.local().plan(workspace.trailing()).run(until(2));

        assertThat(workspace.run()).extracting(OutputResult::eventsAdded).containsExactly(3L, 1L, 3L);
        workspace.assertHolds(FIRST, SECOND, THIRD);
    }

    private List<OutputResult> runAt(double hours) {
        return BatchPlatform.local()
                .withClock(Clock.fixed(Instant.ofEpochMilli(until(hours).end()), ZoneOffset.UTC))
                .plan(workspace.job())
                .run()
                .outputs();
    }

    private static void assertProgress(
            List<OutputResult> results, Outcome outcome, DateRange covered, long added, long waiting) {
        assertThat(results)
                .extracting(
                        OutputResult::outcome,
                        OutputResult::covered,
                        OutputResult::eventsAdded,
                        OutputResult::eventsWaiting)
                .containsOnly(tuple(outcome, covered, added, waiting));
    }

    private static DateRange until(double hours) {
        return DateRange.until(Instant.ofEpochMilli(Math.round(hours * HOUR)));
    }
}
