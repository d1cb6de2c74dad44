package dev.tallybird.batch.internal;

import dev.tallybird.time.DateRange;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.apache.hadoop.util.Progressable;

/** Counts an input's events around each of its windows, and lets through those that are in any. */
class Gate implements LongPredicate {
    private static final int EVENTS_PER_SIGN_OF_LIFE = 1 << 12;

    long events;

    private final Progressable context;
    private final int input;
    private final List<DateRange> windows;
    private final EventTally[] tallies;

    Gate(Progressable context, int input, JobSpec.Need need) {
        this.context = context;
        this.input = input;
        this.windows = need.tallied();
        this.tallies = windows.stream().map(EventTally::new).toArray(EventTally[]::new);
    }

    @Override
    public boolean test(long time) {
        if (++events % EVENTS_PER_SIGN_OF_LIFE == 0) {
            context.progress();
        }
        boolean wanted = false;
        for (EventTally tally : tallies) {
            wanted |= tally.count(time);
        }
        return wanted;
    }

    final List<JobReport.Entry> report() {
        return IntStream.range(0, tallies.length)
                .<JobReport.Entry>mapToObj(
                        i -> new JobReport.Read(new JobReport.Window(input, windows.get(i)), tallies[i]))
                .toList();
    }
}
