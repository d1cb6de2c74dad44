package dev.tallybird.batch;

import static dev.tallybird.batch.Event.HOUR;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.algebra.Aggregators;
import dev.tallybird.codec.Codecs;
import dev.tallybird.rollup.Rollup;
import dev.tallybird.rollup.RollupClient;
import dev.tallybird.rollup.Window;
import dev.tallybird.rollup.Windowed;
import dev.tallybird.rollup.Windows;
import dev.tallybird.store.KeyRange;
import dev.tallybird.store.Store;
import dev.tallybird.time.Batcher;
import dev.tallybird.time.CalendarUnit;
import dev.tallybird.time.DateRange;
import dev.tallybird.versioned.VersionedStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A rollup that keeps minutes for two hours, through many runs. */
class RetentionTest {
    private static final long MINUTE = 60_000;
    private static final long DAY = 24 * HOUR;

    private final Workspace workspace;
    private final SplittableRandom random = new SplittableRandom(11);
    private final List<Event> all = new ArrayList<>();

    RetentionTest(@TempDir Path directory) throws IOException {
        this.workspace = new Workspace(directory);
    }

    @Test
    void diskUseStaysBoundedAndReadsAreRight() throws IOException {
        Rollup<String, Event, Long, Long> hits = rollupAt("hits");
        for (int hour = 0; hour < 30; hour++) {
            writeHour(hour);
        }
        run(hits, 30);
        assertThat(rowsOf(hits)).isEqualTo(expectedAt(30));
        // An event takes a cell of over ten bytes for its minute, so an hour of them is about this much.
        long oneHour = 12_000;
        assertThat(partBytes("hits")).isLessThan(4 * oneHour);

        for (int hour = 30; hour < 70; hour++) {
            writeHour(hour);
            run(hits, hour + 1);
            assertThat(rowsOf(hits)).isEqualTo(expectedAt(hour + 1));
            assertThat(partBytes("hits")).isLessThan(12 * oneHour);
        }
    }

    /** Some of the events are late, for minutes that are kept and for minutes that are not. */
    private void writeHour(int hour) throws IOException {
        var events = new ArrayList<Event>();
        for (int left = 1000; left > 0; left--) {
            long late = left % 50 == 0 ? random.nextInt(Math.min(hour, 5) + 1) : 0;
            events.add(new Event((hour - late) * HOUR + random.nextLong(HOUR), "page" + random.nextInt(30), "x"));
        }
        workspace.write("hour" + hour, events);
        all.addAll(events);
    }

    private Map<Windowed<String>, Long> expectedAt(int endHour) {
        var counts = new HashMap<Windowed<String>, Long>();
        for (Event event : all) {
            long minute = event.time() / MINUTE * MINUTE;
            if (minute + MINUTE + 2 * HOUR > endHour * HOUR) {
                counts.merge(new Windowed<>(event.key(), new Window(CalendarUnit.MINUTE, minute)), 1L, Long::sum);
            }
            counts.merge(
                    new Windowed<>(event.key(), new Window(CalendarUnit.DAY, event.time() / DAY * DAY)), 1L, Long::sum);
        }
        return counts;
    }

    private static Map<Windowed<String>, Long> rowsOf(Rollup<String, Event, Long, Long> rollup) {
        var rows = new HashMap<Windowed<String>, Long>();
        try (RollupClient<String, Long> client = rollup.openClient()) {
            client.forEachRow(
                    KeyRange.all(),
                    window -> true,
                    row -> rows.put(new Windowed<>(row.key(), row.window()), row.answer()));
        }
        return rows;
    }

    private void run(Rollup<String, Event, Long, Long> rollup, int endHour) {
        BatchPlatform.local()
                .plan(workspace.events.aggregateByKey(rollup, Event::key))
                .run(new DateRange(0, endHour * HOUR));
    }

    private long partBytes(String name) throws IOException {
        long bytes = 0;
        for (Path file : Workspace.filesUnder(workspace.outputs.resolve(name).resolve("runs"))) {
            bytes += Files.size(file);
        }
        return bytes;
    }

    private Rollup<String, Event, Long, Long> rollupAt(String name) {
        Windows windows = Windows.of(ZoneOffset.UTC, CalendarUnit.MINUTE, CalendarUnit.DAY)
                .keeping(CalendarUnit.MINUTE, Duration.ofHours(2));
        VersionedStore versions = VersionedStore.at(workspace.outputs.resolve(name));
        return Rollup.of(name, Codecs.string(), Aggregators.<Event>count(), windows, Batcher.hours(1))
                .storedIn(schema -> Store.offline(schema, versions));
    }
}
