package dev.tallybird.cli;

import dev.tallybird.job.JobArguments;
import dev.tallybird.job.JobOption;
import dev.tallybird.job.UsageException;
import dev.tallybird.rollup.Windows;
import dev.tallybird.time.CalendarUnit;
import dev.tallybird.time.DateRange;
import java.time.Clock;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The times and windows that a read of a rollup asks for. */
record TimeChoice(Optional<DateRange> range, Optional<CalendarUnit> unit) {
    static final TimeChoice NONE = new TimeChoice(Optional.empty(), Optional.empty());

    private static final JobOption LAST_DAYS =
            new JobOption("--last-days", "N", "the range of today and the days before it, N in all");
    private static final JobOption PER = new JobOption(
            "--per", "minute|hour|day|month|all", "a row for each such window, instead of one for the whole range");

    static final List<JobOption> OPTIONS = List.of(Ranges.FROM, Ranges.TO, LAST_DAYS, PER);

    static TimeChoice of(JobArguments arguments, ZoneId zone) {
        Optional<DateRange> given =
                Optional.of(Ranges.of(arguments, zone)).filter(range -> !range.equals(DateRange.ALL));
        Optional<Integer> days = arguments.findCount(LAST_DAYS);
        if (given.isPresent() && days.isPresent()) {
            throw new UsageException("give --last-days, or --from and --to, but not both");
        }
        return new TimeChoice(
                given.or(() ->
                        days.map(count -> Windows.of(zone, CalendarUnit.DAY).lastDays(count, Clock.systemUTC()))),
                arguments.choose(
                        PER,
                        Map.of(
                                "minute",
                                CalendarUnit.MINUTE,
                                "hour",
                                CalendarUnit.HOUR,
                                "day",
                                CalendarUnit.DAY,
                                "month",
                                CalendarUnit.MONTH,
                                "all",
                                CalendarUnit.ALL_TIME)));
    }
}
