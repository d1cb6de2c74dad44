package dev.tallybird.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DateRangeTest {
    private static final long[] EDGES = {Long.MIN_VALUE, -2, -1, 0, 1, Long.MAX_VALUE};

    @Test
    void anIntersectionHoldsTheTimesInBoth() {
        List<DateRange> ranges = LongStream.of(EDGES)
                .boxed()
                .flatMap(start ->
                        LongStream.of(EDGES).filter(end -> end >= start).mapToObj(end -> new DateRange(start, end)))
                .toList();
        for (DateRange left : ranges) {
            for (DateRange right : ranges) {
                long[] shared = LongStream.of(EDGES)
                        .filter(left::contains)
                        .filter(right::contains)
                        .toArray();
                DateRange both = left.intersect(right);
                assertThat(LongStream.of(EDGES).filter(both::contains).toArray())
                        .isEqualTo(shared);
                assertThat(both.isEmpty()).isEqualTo(shared.length == 0);
            }
        }
    }

    @Test
    void openEndsReadAsWords() {
        assertThat(DateRange.ALL).hasToString("all time");
        assertThat(DateRange.from(Instant.EPOCH)).hasToString("1970-01-01T00:00:00Z to the end of time");
        assertThat(DateRange.until(Instant.EPOCH)).hasToString("the beginning to 1970-01-01T00:00:00Z");
    }

    @Test
    void aBackwardRangeIsRefused() {
        assertThatThrownBy(() -> new DateRange(1, 0)).hasMessageContaining("before its start");
    }
}
