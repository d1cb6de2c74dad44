package dev.tallybird.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BatcherTest {
    static Stream<Batcher> batchers() {
        return Stream.of(
                Batcher.of(Duration.ofMillis(1)),
                Batcher.of(Duration.ofMillis(2)),
                Batcher.minutes(7),
                Batcher.days(1),
                Batcher.of(Duration.ofMillis(Long.MAX_VALUE)),
                Batcher.single());
    }

    @ParameterizedTest
    @MethodSource("batchers")
    void everyTimeLiesInOneBatch(Batcher batcher) {
        var random = new SplittableRandom(1);
        LongStream.concat(
                        LongStream.of(Long.MIN_VALUE, Long.MIN_VALUE + 1, -1, 0, 1, Long.MAX_VALUE - 1),
                        LongStream.generate(() -> random.nextLong() >> random.nextInt(64))
                                .limit(1000))
                .forEach(time -> {
                    BatchId batch = batcher.batchOf(time);
                    DateRange range = batcher.rangeOf(batch);
                    assertThat(range.contains(time)).isTrue();
                    assertThat(batcher.batchOf(range.start())).isEqualTo(batch);
                    assertThat(batcher.batchOf(range.end() - 1)).isEqualTo(batch);
                    assertThat(batcher.firstBatchFrom(range.end())).isEqualTo(batch.next());
                    assertThat(batcher.firstBatchFrom(time)).isEqualTo(time == range.start() ? batch : batch.next());
                });
    }

    @ParameterizedTest
    @MethodSource("batchers")
    void batchesFollowTimeOneByOneAndIntervalsRoundBothWays(Batcher batcher) {
        var random = new SplittableRandom(2);
        for (int i = 0; i < 1000; i++) {
            long start = random.nextLong() >> random.nextInt(20, 64);
            long end = start + 1 + (random.nextLong(1L << 40) >> random.nextInt(40));
            BatchId first = batcher.batchOf(start);
            BatchId last = batcher.batchOf(end - 1);

            assertThat(last).isGreaterThanOrEqualTo(first);
            assertThat(batcher.batchOf(start + 1)).isIn(first, first.next());
            // The batches wholly inside the interval are among those that it touches.
            assertThat(batcher.firstBatchFrom(start)).isGreaterThanOrEqualTo(first);
            assertThat(batcher.batchOf(end)).isLessThanOrEqualTo(last.next());
            assertThat(new DateRange(batcher.startOf(first), batcher.startOf(last.next()))
                            .intersect(new DateRange(start, end)))
                    .isEqualTo(new DateRange(start, end));
        }
    }

    @Test
    void daysAreUtcDaysBefore1970Too() {
        Batcher days = Batcher.days(1);

        assertThat(days.rangeOf(days.batchOf(-1))).hasToString("1969-12-31T00:00:00Z to 1970-01-01T00:00:00Z");
        assertThat(days.firstOpenAt(86_400_000)).isEqualTo(new BatchId(1));
    }

    @Test
    void theSingleBatchIsAlwaysClosed() {
        assertThat(Batcher.single().rangeOf(new BatchId(0))).isEqualTo(DateRange.ALL);
        assertThat(Batcher.single().firstOpenAt(0)).isEqualTo(new BatchId(1));
    }

    @Test
    void storedIdsNeverChange() {
        assertThat(Stream.of(Batcher.minutes(60), Batcher.hours(1), Batcher.days(1), Batcher.single())
                        .map(Batcher::id))
                .containsExactly("fixed(PT1H)", "fixed(PT1H)", "fixed(PT24H)", "single");
    }

    @Test
    void impossibleWidthsAreRefused() {
        assertThatThrownBy(() -> Batcher.hours(0)).hasMessageContaining("at least a millisecond");
        assertThatThrownBy(() -> Batcher.days(-1)).hasMessageContaining("at least a millisecond");
        assertThatThrownBy(() -> Batcher.of(Duration.ofNanos(1_500_000))).hasMessageContaining("whole number");
    }
}
