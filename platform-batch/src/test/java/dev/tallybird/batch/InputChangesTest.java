package dev.tallybird.batch;

import static dev.tallybird.batch.Event.HOUR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.tallybird.TallybirdException;
import dev.tallybird.batch.BatchResult.Outcome;
import dev.tallybird.batch.BatchResult.OutputResult;
import dev.tallybird.producer.Producer;
import dev.tallybird.source.Source;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a run makes of files that changed after an earlier one. Each test starts with the files a and b summed. */
class InputChangesTest {
    private static final Event A = Event.at(0.5, "k", "a");
    private static final Event B = Event.at(1.5, "k", "b");
    private static final Event LATE = Event.at(1, "k", "l");
    private static final Event NEXT = Event.at(2.5, "k", "n");

    private final Workspace workspace;

    InputChangesTest(@TempDir Path directory) throws IOException {
        this.workspace = new Workspace(directory);
        workspace.write("a", A);
        workspace.write("b", B);
        workspace.run();
    }

    @Test
    void aNewFileIsAllThatIsRead() throws IOException {
        workspace.write("c", NEXT);

        assertThat(workspace.run())
                .extracting(OutputResult::outcome, OutputResult::eventsAdded)
                .containsOnly(tuple(Outcome.PUBLISHED, 1L));
        workspace.assertHolds(A, B, NEXT);
    }

    @Test
    void aLateFileRebuildsOnlyTheOrderedSum() throws IOException {
        workspace.write("c", LATE);

        assertThat(outcomes()).containsExactly(Outcome.PUBLISHED, Outcome.REBUILT, Outcome.PUBLISHED);
        workspace.assertHolds(A, LATE, B);
    }

    @Test
    void aRenamedOrTouchedFileIsNotNew() throws IOException {
        workspace.rename("a", "z");
        workspace.write("b", B);

        assertThat(outcomes()).containsOnly(Outcome.UP_TO_DATE);
        workspace.assertHolds(A, B);
    }

    @Test
    void aRotatedLogCountsOnce() throws IOException {
        workspace.rename("b", "b.1");
        workspace.write("b", NEXT);

        assertThat(outcomes()).containsOnly(Outcome.PUBLISHED);
        workspace.assertHolds(A, B, NEXT);
    }

    @Test
    void aCopyIsAnotherFile() throws IOException {
        workspace.write("0", A);
        workspace.run();

        workspace.assertHolds(A, A, B);
    }

    @Test
    void aGrownFileCountsItsOldLinesOnceUnderAnyName() throws IOException {
        workspace.write("a", A, LATE);
        workspace.delete("b");
        workspace.write("c", B, NEXT);
        workspace.run();

        workspace.assertHolds(A, LATE, B, NEXT);
    }

    @Test
    void aCorrectionOfTheSameSizeReplacesWhatWasRead() throws IOException {
        Event corrected = Event.at(0.5, "j", "x");
        workspace.write("a", corrected);

        assertThat(outcomes()).containsOnly(Outcome.REBUILT);
        workspace.assertHolds(corrected, B);
    }

    @Test
    void aCorrectionIsKnownAfterARunThatSawOnlyTheRename() throws IOException {
        workspace.rename("a", "z");
        workspace.run();
        workspace.write("z", LATE);
        workspace.run();

        workspace.assertHolds(LATE, B);
    }

    @Test
    void aDeletedFileStaysCountedAndIsNotNewWhenItReturns() throws IOException {
        workspace.delete("a");
        workspace.write("c", NEXT);
        workspace.run();
        workspace.assertHolds(A, B, NEXT);

        workspace.write("restored", A);
        assertThat(outcomes()).containsOnly(Outcome.UP_TO_DATE);
        workspace.assertHolds(A, B, NEXT);
    }

    @Test
    void aNameIsFreeAfterARunThatSawOnlyTheDeletion() throws IOException {
        workspace.delete("a");
        assertThat(outcomes()).containsOnly(Outcome.UP_TO_DATE);
        workspace.write("a", NEXT);
        workspace.run();

        workspace.assertHolds(A, B, NEXT);
    }

    @Test
    void aRebuildThatNeedsADeletedFileChangesNoOutput() throws IOException {
        workspace.delete("a");
        workspace.write("c", LATE);
        List<Path> before = Workspace.filesUnder(workspace.outputs);

        assertThatThrownBy(workspace::run)
                .isInstanceOf(TallybirdException.class)
                .hasMessageContainingAll("trails", workspace.inputs.resolve("a").toString(), "Nothing was changed");
        assertThat(Workspace.filesUnder(workspace.outputs)).isEqualTo(before);

        workspace.write("a", A);
        workspace.run();
        workspace.assertHolds(A, LATE, B);
    }

    @Test
    void aRunDoesNotPassTheWaitingEventsOfADeletedFile() throws IOException {
        workspace.write("c", NEXT);
        workspace.run(new DateRange(Long.MIN_VALUE, 2 * HOUR));
        workspace.delete("c");
        workspace.write("d", Event.at(5, "k", "d"));

        assertThatThrownBy(workspace::run)
                .isInstanceOf(TallybirdException.class)
                .hasMessageContainingAll(workspace.inputs.resolve("c") + " is gone", "1 of its events");
        workspace.assertHolds(A, B);
    }

    @Test
    void aSecondSourceDoesNotMakeTheFirstCountTwice() {
        Producer<Event> more = Producer.source(Source.of(List.of("j"))).map(key -> new Event(0, key, "x"));
        BatchPlan plan = BatchPlatform.local()
                .plan(more.merge(workspace.events)
                        .sumByKey(workspace.counts, (event, out) -> out.emit(event.key(), 1L)));

        plan.run();

        assertThat(plan.run().outputs()).extracting(OutputResult::outcome).containsExactly(Outcome.UP_TO_DATE);
        assertThat(Workspace.totalsOf(workspace.counts)).isEqualTo(Map.of("k", 2L, "j", 1L));
    }

    private List<Outcome> outcomes() {
        return workspace.run().stream().map(OutputResult::outcome).toList();
    }
}
