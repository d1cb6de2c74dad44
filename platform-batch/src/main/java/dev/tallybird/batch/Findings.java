package dev.tallybird.batch;

import dev.tallybird.batch.internal.EventTally;
import dev.tallybird.batch.internal.JobReport;
import dev.tallybird.time.DateRange;
import java.util.LinkedHashMap;
import java.util.Map;

/** What an attempt found in the inputs that it read. */
final class Findings {
    private final JobLayout layout;
    private final Demands demands;
    private final Map<JobReport.Window, EventTally> tallies;

    Findings(JobLayout layout, Demands demands, JobReport report) {
        this.layout = layout;
        this.demands = demands;
        this.tallies = report.tallies();
    }

    /** For each input that an output needed for itself. */
    Map<SourceInput, EventTally> talliesOf(OutputUpdate update) {
        return talliesIn(update.windowsUpTo(update.limit));
    }

    long oldestFedTo(OutputUpdate update) {
        return talliesIn(update.windowsUpTo(demands.reachOf(update))).values().stream()
                .mapToLong(EventTally::oldestAdded)
                .min()
                .orElse(Long.MAX_VALUE);
    }

    DateRange spanOf(SourceInput input) {
        return tally(input, layout.anyWindowOf(input)).span();
    }

    private Map<SourceInput, EventTally> talliesIn(Map<SourceInput, DateRange> windows) {
        var found = new LinkedHashMap<SourceInput, EventTally>();
        windows.forEach((input, window) -> found.put(input, tally(input, window)));
        return found;
    }

    /** An empty input has no splits, and so no tally. */
    private EventTally tally(SourceInput input, DateRange window) {
        return tallies.getOrDefault(new JobReport.Window(layout.numberOf(input), window), new EventTally(window));
    }
}
