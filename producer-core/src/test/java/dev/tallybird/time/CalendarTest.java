package dev.tallybird.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CalendarTest {
    private static final ZoneId NEW_YORK = ZoneId.of("America/New_York");

    @Test
    void daysFollowTheClocksAndARepeatedHourIsTwo() {
        assertThat(around(CalendarUnit.DAY, "2013-11-03T12:00:00Z", NEW_YORK))
                .isEqualTo("2013-11-03T04:00:00Z to 2013-11-04T05:00:00Z");
        assertThat(around(CalendarUnit.DAY, "2013-03-10T12:00:00Z", NEW_YORK))
                .isEqualTo("2013-03-10T05:00:00Z to 2013-03-11T04:00:00Z");
        assertThat(around(CalendarUnit.HOUR, "2013-11-03T05:30:00Z", NEW_YORK))
                .isEqualTo("2013-11-03T05:00:00Z to 2013-11-03T06:00:00Z");
        assertThat(around(CalendarUnit.HOUR, "2013-11-03T06:30:00Z", NEW_YORK))
                .isEqualTo("2013-11-03T06:00:00Z to 2013-11-03T07:00:00Z");
        assertThat(around(CalendarUnit.MONTH, "1960-03-01T04:59:59Z", NEW_YORK))
                .isEqualTo("1960-02-01T05:00:00Z to 1960-03-01T05:00:00Z");
        assertThat(around(CalendarUnit.HOUR, "2024-01-01T00:00:00Z", ZoneId.of("Asia/Kathmandu")))
                .isEqualTo("2023-12-31T23:15:00Z to 2024-01-01T00:15:00Z");
        assertThat(around(CalendarUnit.DAY, "2018-11-04T12:00:00Z", ZoneId.of("America/Sao_Paulo")))
                .as("a day with no midnight")
                .isEqualTo("2018-11-04T03:00:00Z to 2018-11-05T02:00:00Z");
    }

    @Test
    void longerBatchesAreCountedFromTheEpochInBothDirections() {
        Batcher weeks = Batcher.days(7, NEW_YORK);
        Batcher quarters = Batcher.months(3, NEW_YORK);
        long lastOf1969 = Instant.parse("1970-01-01T04:59:59Z").toEpochMilli();

        assertThat(weeks.rangeOf(weeks.batchOf(lastOf1969)))
                .hasToString("1969-12-25T05:00:00Z to 1970-01-01T05:00:00Z");
        assertThat(quarters.numberOf(lastOf1969)).isEqualTo(-1);
        assertThat(quarters.rangeOf(new BatchId(-1))).hasToString("1969-10-01T04:00:00Z to 1970-01-01T05:00:00Z");
        assertThat(Batcher.days(1, ZoneId.of("UTC")).id())
                .isEqualTo(Batcher.days(1, ZoneOffset.UTC).id())
                .isNotEqualTo(Batcher.days(1, NEW_YORK).id());
    }

    @Test
    void unitsTileTimeAndNestAroundEveryChangeInEveryZone() {
        var random = new SplittableRandom(1);
        for (String id : new TreeSet<>(ZoneId.getAvailableZoneIds())) {
            ZoneId zone = ZoneId.of(id);
            for (ZoneOffsetTransition change : zone.getRules().getTransitions()) {
                long at = change.getInstant().toEpochMilli();
                for (long time : new long[] {at - 1, at, at + random.nextLong(-7_200_000, 7_200_000)}) {
                    requireTiling(time, zone);
                }
            }
        }
    }

    @Test
    void theEndsOfTimeHaveWindowsToo() {
        for (CalendarUnit unit : CalendarUnit.values()) {
            assertThat(unit.around(Long.MIN_VALUE, NEW_YORK).start()).isEqualTo(Long.MIN_VALUE);
            assertThat(unit.around(Long.MAX_VALUE - 1, NEW_YORK).end()).isEqualTo(Long.MAX_VALUE);
        }
    }

    @Test
    void ordinaryTimesAgreeWithTheJdk() {
        new SplittableRandom(2)
                .longs(2_000, -1_500_000_000_000L, 4_000_000_000_000L)
                .forEach(time -> {
                    ZonedDateTime local = Instant.ofEpochMilli(time).atZone(NEW_YORK);
                    assertThat(Stream.of(CalendarUnit.MINUTE, CalendarUnit.HOUR, CalendarUnit.DAY)
                                    .map(unit -> unit.around(time, NEW_YORK).start()))
                            .containsExactlyElementsOf(Stream.of(ChronoUnit.MINUTES, ChronoUnit.HOURS, ChronoUnit.DAYS)
                                    .map(unit ->
                                            local.truncatedTo(unit).toInstant().toEpochMilli())
                                    .toList());
                });
    }

    private static void requireTiling(long time, ZoneId zone) {
        DateRange finer = new DateRange(time, time + 1);
        for (CalendarUnit unit :
                List.of(CalendarUnit.MINUTE, CalendarUnit.HOUR, CalendarUnit.DAY, CalendarUnit.MONTH)) {
            DateRange range = unit.around(time, zone);
            boolean holds = range.intersect(finer).equals(finer)
                    && unit.around(range.start(), zone).equals(range)
                    && unit.around(range.end() - 1, zone).equals(range)
                    && unit.around(range.end(), zone).start() == range.end();
            if (!holds) {
                throw new AssertionError("the " + unit + " around " + Instant.ofEpochMilli(time) + " in " + zone
                        + " is " + range + ", and the finer unit " + finer);
            }
            finer = range;
        }
    }

    private static String around(CalendarUnit unit, String time, ZoneId zone) {
        return unit.around(Instant.parse(time).toEpochMilli(), zone).toString();
    }
}
