package dev.tallybird.time;

import java.io.Serializable;
import java.time.Duration;
import java.time.ZoneId;

/** Divides time into consecutive batches, the unit in which the batch layer takes over from the online layer. */
public interface Batcher extends Serializable {
    /** Names the division. Stores record it and refuse another. */
    String id();

    /** The {@linkplain BatchId#number number} of the batch that holds {@code time}. */
    long numberOf(long time);

    /** The first time in {@code batch}. */
    long startOf(BatchId batch);

    default BatchId batchOf(long time) {
        return new BatchId(numberOf(time));
    }

    default DateRange rangeOf(BatchId batch) {
        return new DateRange(startOf(batch), startOf(batch.next()));
    }

    /** The first batch that starts at or after {@code time}. */
    default BatchId firstBatchFrom(long time) {
        BatchId holding = batchOf(time);
        return startOf(holding) == time ? holding : holding.next();
    }

    /** The first batch that is still open when the clock reads {@code now}. */
    default BatchId firstOpenAt(long now) {
        return batchOf(now);
    }

    /** Batches of equal length, counted from 1970-01-01T00:00Z. */
    static Batcher of(Duration width) {
        if (!Duration.ofMillis(width.toMillis()).equals(width)) {
            throw new IllegalArgumentException("a batch must last a whole number of milliseconds, not " + width);
        }
        return new FixedBatcher(width.toMillis());
    }

    static Batcher minutes(int count) {
        return of(Duration.ofMinutes(count));
    }

    static Batcher hours(int count) {
        return of(Duration.ofHours(count));
    }

    /** Batches of whole UTC days. */
    static Batcher days(int count) {
        return of(Duration.ofDays(count));
    }

    /** Batches of whole days in {@code zone}, each from its first local midnight, counted from 1 January 1970 there. */
    static Batcher days(int count, ZoneId zone) {
        return new CalendarBatcher(CalendarUnit.DAY, count, zone);
    }

    /** Batches of whole calendar months in {@code zone}, counted from January 1970. */
    static Batcher months(int count, ZoneId zone) {
        return new CalendarBatcher(CalendarUnit.MONTH, count, zone);
    }

    /** One batch for all time, for events that have none. A batch run always counts it as closed. */
    static Batcher single() {
        return new SingleBatcher();
    }
}
