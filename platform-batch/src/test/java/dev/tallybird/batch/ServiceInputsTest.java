package dev.tallybird.batch;

import static dev.tallybird.batch.BatchResult.Outcome.PUBLISHED;
import static dev.tallybird.batch.BatchResult.Outcome.REBUILT;
import static dev.tallybird.batch.BatchResult.Outcome.UP_TO_DATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.Pair;
import dev.tallybird.batch.BatchResult.Outcome;
import dev.tallybird.codec.Codecs;
import dev.tallybird.files.TextFiles;
import dev.tallybird.files.TimedFiles;
import dev.tallybird.option.BroadcastLimit;
import dev.tallybird.option.Options;
import dev.tallybird.producer.KeyedProducer;
import dev.tallybird.producer.Tail;
import dev.tallybird.service.Service;
import dev.tallybird.service.Timeline;
import dev.tallybird.services.Services;
import dev.tallybird.time.Batcher;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** How runs follow a service's files, whether the table is broadcast or shuffled. */
@ParameterizedClass
@ValueSource(longs = {0, 1 << 20})
class ServiceInputsTest {
    private static final Set<String> PARSED = ConcurrentHashMap.newKeySet();

    private final long broadcastLimit;
    private Workspace workspace;
    private Workspace updates;

    ServiceInputsTest(long broadcastLimit) {
        this.broadcastLimit = broadcastLimit;
    }

    @BeforeEach
    void makeWorkspaces(@TempDir Path directory) throws IOException {
        workspace = new Workspace(directory.resolve("job"));
        updates = new Workspace(directory.resolve("service"));
    }

    @Test
    void aTableOverTheLimitCostsASecondJob() throws IOException {
        updates.write("table", Event.at(9, "k", "A"));
        workspace.write("a", Event.at(0, "k", ""), Event.at(1, "other", ""));

        assertThat(run(service(new Timeline.Unique<>())).jobs()).isEqualTo(broadcastLimit == 0 ? 2 : 1);
        assertThat(answers()).isEqualTo("A-");
    }

    @Test
    void aTableThatChangesOrIsReplacedHasTheOutputComputedAfresh() throws IOException {
        Service<String, String> table = service(new Timeline.Unique<>());
        updates.write("monday", Event.at(0, "k", "A"));
        workspace.write("a", Event.at(0, "k", ""));
        assertThat(outcome(table)).isEqualTo(PUBLISHED);
        assertThat(outcome(table)).isEqualTo(UP_TO_DATE);

        updates.delete("monday");
        updates.write("tuesday", Event.at(0, "k", "B"));

        assertThat(outcome(table)).isEqualTo(REBUILT);
        assertThat(answers()).isEqualTo("B");
        assertThat(outcome(table)).isEqualTo(UP_TO_DATE);
    }

    @Test
    void aTableWithTwoValuesForAKeyIsRefused() throws IOException {
        updates.write("table", Event.at(0, "k", "A"), Event.at(0, "k", "B"));
        workspace.write("a", Event.at(0, "other", ""));

        assertThatThrownBy(() -> run(service(new Timeline.Unique<>())))
                .hasMessageContainingAll("two values for the key k", "A and B");
    }

    @Test
    void newUpdatesAreAddedAndLateOnesRepair() throws IOException {
        Service<String, String> log = service(new Timeline.Latest<>(Long.MAX_VALUE));
        updates.write("1", Event.at(0, "k", "A"));
        workspace.write("a", Event.at(0, "k", ""), Event.at(1, "k", ""));
        run(log);

        updates.write("2", Event.at(1.5, "k", "B"), Event.at(50, "k", "Z"));
        workspace.write("b", Event.at(2, "k", ""));
        assertThat(outcome(log)).isEqualTo(PUBLISHED);
        assertThat(answers()).isEqualTo("-AB");

        updates.write("3", Event.at(0.5, "k", "C"));
        assertThat(outcome(log)).isEqualTo(REBUILT);
        assertThat(answers()).isEqualTo("-CB");
    }

    @Test
    void updatesThatAreGoneStopTheRunUnlessTheirWindowHasPassed() throws IOException {
        updates.write("1", Event.at(0, "k", "A"));
        updates.write("2", Event.at(4, "k", "B"));
        workspace.write("a", Event.at(0.5, "k", ""), Event.at(3, "k", ""));
        run(service(new Timeline.Latest<>(Event.HOUR)));
        updates.delete("1");
        workspace.write("b", Event.at(4.5, "k", ""));

        assertThatThrownBy(() -> run(service(new Timeline.Latest<>(Long.MAX_VALUE))))
                .hasMessageContainingAll(updates.inputs.resolve("1").toString(), "is gone");
        assertThat(outcome(service(new Timeline.Latest<>(Event.HOUR)))).isEqualTo(PUBLISHED);
        assertThat(answers()).isEqualTo("A-B");
    }

    @Test
    void aLateEventReachesBackForItsWindowWithoutARebuild() throws IOException {
        Tail job = pairs().leftJoin(service(new Timeline.Latest<>(Event.HOUR)))
                .sumByKey(
                        workspace.counts,
                        (joined, out) -> out.emit(joined.value().match().orElse("-"), 1L));
        updates.write("1", Event.at(0, "k", "A"));
        workspace.write("a", Event.at(9, "k", ""));
        run(job);

        workspace.write("b", Event.at(0.5, "k", ""));

        assertThat(run(job).outputs().get(0).outcome()).isEqualTo(PUBLISHED);
        assertThat(Workspace.totalsOf(workspace.counts)).isEqualTo(Map.of("-", 1L, "A", 1L));
    }

    @Test
    void anotherJobsStoreAndDeltasAnswerFromTheNewestVersionThatIsNotAhead() throws IOException {
        TimedFiles<Event> deltas =
                TimedFiles.at(updates.outputs.resolve("deltas"), Batcher.hours(1), Codecs.record(Event.class));
        BatchPlan writer = BatchPlatform.local().plan(Tail.all(updates.trailing(), updates.events.write(deltas)));
        Service<String, String> totals = new Updated(new Timeline<>(
                deltas,
                Codecs.string(),
                Event::key,
                event -> Optional.of(event.text()),
                new Timeline.Sum<>(updates.trails)));
        updates.write("1", Event.at(0.2, "k", "A"), Event.at(0.7, "k", "B"));
        writer.run();
        workspace.write("a", Event.at(0.5, "k", ""), Event.at(1.5, "k", ""), Event.at(2.5, "k", ""));

        assertThat(run(totals).outputs().get(0).eventsWaiting())
                .as("events after the deltas' end")
                .isEqualTo(2);
        assertThat(answers()).isEqualTo("A");

        updates.write("2", Event.at(1.5, "k", "C"), Event.at(2.1, "k", "D"));
        writer.run();
        run(totals);
        assertThat(answers()).isEqualTo("A" + "AB" + "ABCD");
    }

    @Test
    void aVersionThatLacksALateDeltaIsNotAnsweredFrom() throws IOException {
        var deltas = TimedFiles.at(
                updates.outputs.resolve("deltas"), Batcher.hours(1), Services.deltaCodec(updates.trails.schema()));
        BatchPlan writer =
                BatchPlatform.local().plan(updates.trailing().deltas().write(deltas));
        Service<String, String> totals = Services.batchedDelta(updates.trails, deltas);
        updates.write("1", Event.at(0.2, "k", "A"));
        writer.run();
        updates.write("2", Event.at(0.7, "k", "late"), Event.at(2.5, "k", "Z"));
        writer.run();

        workspace.write("a", Event.at(1.1, "k", ""));
        run(totals);
        workspace.write("b", Event.at(1.2, "k", ""));
        run(totals);

        assertThat(answers()).isEqualTo("Alate" + "Alate");
    }

    @Test
    void aDeletedFilesNameCanBeUsedAgainAfterARunInBetween() throws IOException {
        Service<String, String> window = service(new Timeline.Latest<>(Event.HOUR));
        updates.write("current", Event.at(0, "k", "A"));
        updates.write("other", Event.at(0, "other", "X"));
        workspace.write("a", Event.at(0.5, "k", ""), Event.at(3, "k", ""));
        run(window);
        updates.delete("current");
        assertThat(outcome(window)).isEqualTo(UP_TO_DATE);

        updates.write("current", Event.at(4, "k", "B"));
        workspace.write("b", Event.at(4.5, "k", ""));
        run(window);

        assertThat(answers()).isEqualTo("A-B");
    }

    @Test
    void filesOfUpdatesOutsideTheWindowAreNotReadAgain() throws IOException {
        Service<String, String> window = Services.windowed(
                Duration.ofHours(1),
                TextFiles.parsed(
                        updates.inputs.toString(),
                        line -> {
                            PARSED.add(line);
                            return Event.parse(line);
                        },
                        Event::time),
                Codecs.string(),
                Event::key,
                event -> Optional.of(event.text()));
        Event needed = Event.at(4, "k", "B");
        updates.write("past", Event.at(0, "k", "A"));
        updates.write("present", needed);
        workspace.write("a", Event.at(0.5, "k", ""), Event.at(3, "k", ""));
        run(window);
        PARSED.clear();

        workspace.write("b", Event.at(4.5, "k", ""));
        run(window);

        assertThat(answers()).isEqualTo("A-B");
        assertThat(PARSED).containsExactly(needed.line());
    }

    @Test
    void eventsWaitUntilASimpleServiceIsAvailable() throws IOException {
        workspace.write("a", Event.at(0.5, "k", ""), Event.at(3.5, "k", ""));

        BatchResult.OutputResult first =
                run(new Clock(3 * Event.HOUR)).outputs().get(0);
        assertThat(first.eventsWaiting()).isOne();
        assertThat(first.covered().end()).as("no further than the events reach").isEqualTo(Event.HOUR);

        run(new Clock(4 * Event.HOUR));
        assertThat(answers()).isEqualTo("03");
    }

    private Service<String, String> service(Timeline.Rule<String, String> rule) {
        return new Updated(new Timeline<>(
                TextFiles.parsed(updates.inputs.toString(), Event::parse, Event::time),
                Codecs.string(),
                Event::key,
                event -> Optional.of(event.text()),
                rule));
    }

    private KeyedProducer<String, Event> pairs() {
        return workspace.events.mapToPair(event -> Pair.of(event.key(), event));
    }

    private BatchResult run(Service<String, String> service) {
        return run(pairs().leftJoin(service)
                .sumByKey(
                        workspace.trails,
                        (joined, out) ->
                                out.emit("answers", joined.value().match().orElse("-"))));
    }

    private BatchResult run(Tail job) {
        return BatchPlatform.local(Options.defaults(new BroadcastLimit(broadcastLimit)))
                .plan(job)
                .run();
    }

    private Outcome outcome(Service<String, String> service) {
        return run(service).outputs().get(0).outcome();
    }

    private String answers() {
        return Workspace.totalsOf(workspace.trails).getOrDefault("answers", "");
    }

    private record Updated(Timeline<?, String, String> updates) implements Service<String, String> {
        @Override
        public String describe() {
            return "the updates";
        }

        @Override
        public Optional<Timeline<?, String, String>> timeline() {
            return Optional.of(updates);
        }
    }

    /** Answers with the hour. */
    private record Clock(long end) implements Service<String, String> {
        @Override
        public String describe() {
            return "a clock";
        }

        @Override
        public Optional<View<String, String>> history() {
            return Optional.of(() -> (key, time) -> Optional.of(Long.toString(time / Event.HOUR)));
        }

        @Override
        public DateRange available(DateRange wanted) {
            return wanted.intersect(new DateRange(Long.MIN_VALUE, end));
        }
    }
}
