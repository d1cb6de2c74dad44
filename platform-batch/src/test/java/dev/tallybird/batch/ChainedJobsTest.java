package dev.tallybird.batch;

import static dev.tallybird.batch.Event.HOUR;
import static dev.tallybird.batch.Event.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.codec.Codecs;
import dev.tallybird.files.TimedFiles;
import dev.tallybird.producer.Producer;
import dev.tallybird.time.Batcher;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One job writes the texts of its events to timed files, and another joins them in the order of their times. */
@SuppressWarnings("NullAway.Init") // JUnit sets the fields up.
class ChainedJobsTest {
    @TempDir
    Path directory;

    private Workspace space;
    private TimedFiles<String> texts;

    @BeforeEach
    void setUp() throws IOException {
        space = new Workspace(directory);
        texts = TimedFiles.at(directory.resolve("texts"), Batcher.hours(1), Codecs.string());
    }

    @Test
    void theReaderSeesTheWritersTimesAndAdvancesNoFurther() throws IOException {
        space.write("first", at(1.5, "keep", "c"), at(0.2, "keep", "a"), at(0.7, "keep", "b"), at(2.5, "keep", "d"));
        write(new DateRange(Long.MIN_VALUE, 2 * HOUR));

        assertThat(read(new DateRange(Long.MIN_VALUE, HOUR)).eventsWaiting()).isEqualTo(1);
        assertJoined("ab");
        assertThat(read(new DateRange(Long.MIN_VALUE, 9 * HOUR)).covered().end())
                .isEqualTo(2 * HOUR);
        assertJoined("abc");

        write(DateRange.ALL);
        BatchResult.OutputResult third = read(DateRange.ALL);
        assertThat(third.outcome()).isEqualTo(BatchResult.Outcome.PUBLISHED);
        assertThat(third.eventsAdded()).isEqualTo(1);
        assertJoined("abcd");
        assertThat(read(DateRange.ALL).outcome()).isEqualTo(BatchResult.Outcome.UP_TO_DATE);
    }

    @Test
    void theReaderStartsAfreshWheneverTheWriterDoes() throws IOException {
        space.write("first", at(0.5, "keep", "a"));
        assertThat(runBoth()).isEqualTo(BatchResult.Outcome.PUBLISHED);
        space.write("second", at(1.5, "keep", "b"));
        assertThat(runBoth()).isEqualTo(BatchResult.Outcome.PUBLISHED);

        // The new run has the same bytes as the first.
        space.write("second", at(1.5, "drop", "b"));
        assertThat(runBoth()).isEqualTo(BatchResult.Outcome.REBUILT);
        assertJoined("a");

        space.write("first", at(0.5, "drop", "a"));
        assertThat(runBoth()).isEqualTo(BatchResult.Outcome.REBUILT);
        assertThat(Workspace.totalsOf(space.trails)).isEmpty();

        space.write("first", at(0.5, "keep", "x"));
        write(DateRange.ALL);
        space.write("first", at(0.5, "keep", "y"));
        assertThat(runBoth()).isEqualTo(BatchResult.Outcome.REBUILT);
        assertJoined("y");
    }

    @Test
    void aWriterThatLostItsDirectoryIsNotCountedTwice() throws IOException {
        space.write("first", at(0.5, "keep", "a"));
        runBoth();
        space.write("second", at(1.5, "keep", "b"));
        runBoth();

        Files.move(directory.resolve("texts"), directory.resolve("lost"));
        assertThatThrownBy(this::runBoth).hasMessageContainingAll("run-000002", "Nothing was changed");
        assertJoined("ab");
    }

    private BatchResult.Outcome runBoth() {
        write(DateRange.ALL);
        return read(DateRange.ALL).outcome();
    }

    private void write(DateRange range) {
        BatchPlatform.local()
                .plan(space.events
                        .filter(event -> event.key().equals("keep"))
                        .map(Event::text)
                        .write(texts))
                .run(range);
    }

    private BatchResult.OutputResult read(DateRange range) {
        return BatchPlatform.local()
                .plan(Producer.source(texts).sumByKey(space.trails, (text, out) -> out.emit("all", text)))
                .run(range)
                .outputs()
                .get(0);
    }

    private void assertJoined(String expected) {
        assertThat(Workspace.totalsOf(space.trails)).isEqualTo(Map.of("all", expected));
    }
}
