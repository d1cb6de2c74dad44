package dev.tallybird.time;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;

/** Batches of some days or months in a zone, counted from 1 January 1970 there. */
record CalendarBatcher(CalendarUnit unit, int count, ZoneId zone) implements Batcher {
    private static final int EPOCH_YEAR = 1970;

    CalendarBatcher {
        if (count <= 0) {
            throw new IllegalArgumentException("a batch must last at least one " + unit);
        }
        zone = zone.normalized();
    }

    @Override
    public String id() {
        return "calendar(" + count + " " + unit + ", " + zone + ")";
    }

    @Override
    public long numberOf(long time) {
        LocalDate date = LocalDate.ofInstant(Instant.ofEpochMilli(time), zone);
        long units = unit == CalendarUnit.DAY
                ? date.toEpochDay()
                : 12L * (date.getYear() - EPOCH_YEAR) + date.getMonthValue() - 1;
        long number = Math.floorDiv(units, count);
        // Clocks that go back across midnight show an old date again, after the next one has begun.
        return time < Long.MAX_VALUE && time >= startOf(new BatchId(number + 1)) ? number + 1 : number;
    }

    @Override
    public long startOf(BatchId batch) {
        try {
            long units = Math.multiplyExact(batch.number(), count);
            LocalDate first =
                    unit == CalendarUnit.DAY ? LocalDate.ofEpochDay(units) : LocalDate.EPOCH.plusMonths(units);
            return first.atStartOfDay(zone).toInstant().toEpochMilli();
        } catch (ArithmeticException | DateTimeException e) {
            // The first and last batches are cut short by the range of long.
            return batch.number() < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
    }
}
