package dev.tallybird.rollup;

import static dev.tallybird.time.CalendarUnit.ALL_TIME;
import static dev.tallybird.time.CalendarUnit.DAY;
import static dev.tallybird.time.CalendarUnit.HOUR;
import static dev.tallybird.time.CalendarUnit.MONTH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.tallybird.Pair;
import dev.tallybird.StoreSchema;
import dev.tallybird.TallybirdException;
import dev.tallybird.algebra.Aggregator;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.codec.Codecs;
import dev.tallybird.memory.MemoryPlatform;
import dev.tallybird.producer.Producer;
import dev.tallybird.source.Source;
import dev.tallybird.store.KeyRange;
import dev.tallybird.time.Batcher;
import dev.tallybird.time.DateRange;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Rollups against plain loops over the events. The sum joins texts, so that a wrong order shows. */
class RollupTest {
    private static final ZoneId ZONE = ZoneId.of("America/New_York");
    private static final Windows WINDOWS = Windows.of(ZONE, MONTH, HOUR, DAY);
    private static final long HOUR_MILLIS = 3_600_000;
    private static final long FIRST = at("1969-09-20T00:00");
    private static final int HOURS = 130 * 24;
    private static final List<Note> NOTES = notes();

    @Test
    void anyRangeOfWholeHoursEqualsALoop() {
        var random = new SplittableRandom(5);
        try (RollupClient<String, String> client = run(WINDOWS)) {
            for (int i = 0; i < 200; i++) {
                int from = random.nextInt(HOURS);
                var range = new DateRange(
                        i % 9 == 0 ? Long.MIN_VALUE : FIRST + from * HOUR_MILLIS,
                        i % 7 == 0 ? Long.MAX_VALUE : FIRST + random.nextInt(from, HOURS) * HOUR_MILLIS);
                List<String> keys = List.of("/b", "missing", "/a/é", "/b");

                assertThat(client.getAll(keys, range))
                        .as("%s", range)
                        .isEqualTo(
                                keys.stream().map(key -> expected(key, range)).toList());
            }
            assertThat(client.get("/a")).isEqualTo(expected("/a", DateRange.ALL));
        }
    }

    @Test
    void aRangeTakesTheFewestWindows() {
        List<Window> cover = new Cover(WINDOWS, new DateRange(at("2013-09-29T22:00"), at("2013-12-02T01:00")))
                .list(100)
                .orElseThrow();

        assertThat(cover)
                .map(window -> window.unit() + " " + WINDOWS.localStart(window).toLocalDateTime())
                .containsExactly(
                        "hour 2013-09-29T22:00",
                        "hour 2013-09-29T23:00",
                        "day 2013-09-30T00:00",
                        "month 2013-10-01T00:00",
                        "month 2013-11-01T00:00",
                        "day 2013-12-01T00:00",
                        "hour 2013-12-02T00:00");
        assertThat(new Cover(Windows.of(ZONE, DAY, ALL_TIME), DateRange.ALL)
                        .list(100)
                        .orElseThrow())
                .containsExactly(new Window(ALL_TIME, Long.MIN_VALUE));
    }

    @Test
    void aRangeInsideAWindowIsRefused() {
        try (RollupClient<String, String> client = run(Windows.of(ZONE, DAY))) {
            assertThatThrownBy(() -> client.get("/a", new DateRange(at("1969-10-01T00:00"), at("1969-10-03T06:00"))))
                    .isInstanceOf(TallybirdException.class)
                    .hasMessageContainingAll(
                            "1969-10-03T04:00:00Z to 1969-10-03T10:00:00Z", "whole day in America/New_York");
            assertThatThrownBy(() -> client.series("/a", HOUR, DateRange.ALL))
                    .hasMessageContaining("no windows by hour");
        }
    }

    @Test
    void seriesLastDaysPrefixesAndTopEqualLoops() {
        // The clocks went back on 26 October.
        var week = new DateRange(at("1969-10-22T00:00"), at("1969-10-29T00:00"));
        try (RollupClient<String, String> client = run(WINDOWS)) {
            assertThat(client.series("/a", DAY, week))
                    .hasSize(7)
                    .allSatisfy(row -> assertThat(expected("/a", WINDOWS.rangeOf(row.window())))
                            .contains(row.answer()));
            assertThat(client.lastDays(
                            "/a", 7, Clock.fixed(Instant.ofEpochMilli(at("1969-10-28T23:30")), ZoneOffset.UTC)))
                    .isEqualTo(expected("/a", week));

            var under = new LinkedHashMap<String, String>();
            client.forEach(KeyRange.startingWith("/a"), week, under::put);
            assertThat(under)
                    .containsExactly(
                            entry("/a", expected("/a", week).orElseThrow()),
                            entry("/a/é", expected("/a/é", week).orElseThrow()));

            assertThat(client.top(2, KeyRange.all(), week, Comparator.comparingInt(String::length)))
                    .map(Pair::key)
                    .isEqualTo(Stream.of("/a", "/a/é", "/b")
                            .sorted(Comparator.comparingInt(
                                    key -> -expected(key, week).orElseThrow().length()))
                            .limit(2)
                            .toList());
        }
    }

    @Test
    void expiredWindowsAreNeverMistakenForEmptyOnes() {
        var lastDay = new DateRange(FIRST + (HOURS - 30) * HOUR_MILLIS, FIRST + HOURS * HOUR_MILLIS);
        var oldDays = new DateRange(at("1969-10-01T00:00"), at("1969-10-03T00:00"));
        var oldHours = new DateRange(oldDays.start(), oldDays.end() + HOUR_MILLIS);
        try (RollupClient<String, String> client = run(WINDOWS.keeping(HOUR, Duration.ofDays(2)))) {
            assertThat(client.get("/a", lastDay)).isEqualTo(expected("/a", lastDay));
            assertThat(client.get("/a", oldDays)).isEqualTo(expected("/a", oldDays));
            assertThat(client.series("/a", HOUR, DateRange.ALL)).isNotEmpty().hasSizeLessThanOrEqualTo(48);
            assertThatThrownBy(() -> client.get("/a", oldHours)).hasMessageContainingAll("by hour", "no longer kept");
            assertThatThrownBy(() -> client.top(1, KeyRange.all(), oldHours, Comparator.naturalOrder()))
                    .hasMessageContaining("no longer kept");
        }
    }

    @Test
    void aStoreKnowsItsWindowsAndRetentionAndItsKeysKeepTheirBytes() {
        StoreSchema<Windowed<String>, String> schema = rollup(WINDOWS).store().schema();

        assertThat(HexFormat.of().formatHex(schema.keyCodec().encode(new Windowed<>("a", new Window(DAY, 86_400_000)))))
                .isEqualTo("610002c2015180");
        assertThat(schema.signature())
                .containsEntry("key codec", "windowed<string>(hour, day, month in America/New_York)");
        assertThatThrownBy(() -> schema.requireSignature(
                        rollup(WINDOWS.keeping(HOUR, Duration.ofDays(2)))
                                .store()
                                .schema()
                                .signature(),
                        "here"))
                .hasMessageContaining("its retention is 'hour for PT48H', not 'none'");
    }

    private static Optional<String> expected(String page, DateRange range) {
        return NOTES.stream()
                .filter(note -> note.page().equals(page) && range.contains(note.time()))
                .sorted(Comparator.comparingLong(Note::time))
                .map(Note::text)
                .reduce(String::concat);
    }

    private static RollupClient<String, String> run(Windows windows) {
        Rollup<String, Note, String, String> rollup = rollup(windows);
        return MemoryPlatform.create()
                .plan(Producer.source(Source.of(NOTES, Note::time)).aggregateByKey(rollup, Note::page))
                .run()
                .openClient(rollup);
    }

    private static Rollup<String, Note, String, String> rollup(Windows windows) {
        return Rollup.of(
                "notes",
                Codecs.string(),
                Aggregator.of(Monoids.concatenation()).on(Note::text),
                windows,
                Batcher.hours(1));
    }

    private static List<Note> notes() {
        var random = new SplittableRandom(4);
        return IntStream.range(0, 4_000)
                .mapToObj(i -> new Note(
                        FIRST + random.nextLong(HOURS * HOUR_MILLIS),
                        List.of("/a", "/a/é", "/b").get(random.nextInt(3)),
                        i + ","))
                .toList();
    }

    private static long at(String local) {
        return LocalDateTime.parse(local).atZone(ZONE).toInstant().toEpochMilli();
    }

    private record Note(long time, String page, String text) {}
}
