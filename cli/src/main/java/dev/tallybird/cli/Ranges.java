package dev.tallybird.cli;

import dev.tallybird.job.JobArguments;
import dev.tallybird.job.JobOption;
import dev.tallybird.job.UsageException;
import dev.tallybird.time.DateRange;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;

/** Reads {@code --from} and {@code --to}. */
final class Ranges {
    static final JobOption FROM = new JobOption("--from", "T", "the first time to include: an ISO instant or date");
    static final JobOption TO = new JobOption("--to", "T", "the first time to leave out");

    private Ranges() {}

    static DateRange of(JobArguments arguments, ZoneId zone) {
        long start = arguments.find(FROM).map(text -> millis(FROM, text, zone)).orElse(DateRange.ALL.start());
        long end = arguments.find(TO).map(text -> millis(TO, text, zone)).orElse(DateRange.ALL.end());
        if (end <= start) {
            throw new UsageException("--to must be later than --from");
        }
        return new DateRange(start, end);
    }

    private static long millis(JobOption option, String text, ZoneId zone) {
        try {
            TemporalAccessor time = text.contains("T")
                    ? DateTimeFormatter.ISO_DATE_TIME.parseBest(text, OffsetDateTime::from, LocalDateTime::from)
                    : LocalDate.parse(text).atStartOfDay();
            OffsetDateTime placed = time instanceof LocalDateTime local
                    ? local.atZone(zone).toOffsetDateTime()
                    : OffsetDateTime.from(time);
            return placed.toInstant().toEpochMilli();
        } catch (DateTimeException | ArithmeticException e) {
            throw new UsageException(option.name()
                    + " takes a date or an instant, as in 2024-07-01 or 2024-07-01T12:00:00Z, not '" + text + "'");
        }
    }
}
