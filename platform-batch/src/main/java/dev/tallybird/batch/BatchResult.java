package dev.tallybird.batch;

import dev.tallybird.time.DateRange;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;

/**
 * What a run did, output by output.
 *
 * @param trapped the records that it wrote to the job's trap
 * @param counters what the job's functions added to their {@link dev.tallybird.Counter}s, by name
 * @param jobs the MapReduce jobs that made the outputs
 */
public record BatchResult(List<OutputResult> outputs, long trapped, SortedMap<String, Long> counters, int jobs) {
    /** Lines for people. */
    public List<String> summary() {
        var lines = new ArrayList<>(outputs.stream().map(OutputResult::summary).toList());
        if (trapped > 0) {
            lines.add(trapped + " records trapped");
        }
        counters.forEach((name, total) -> lines.add("counter " + name + ": " + total));
        return lines;
    }

    /** What became of an output. */
    public enum Outcome {
        /** A new version adds to the last. */
        PUBLISHED,
        /** A new version was computed afresh, since an input changed or came out of order. */
        REBUILT,
        /** The last version already held all that could be added. If inputs were renamed or deleted, a new one says so. */
        UP_TO_DATE,
        /** No batch is complete yet, so there is no version. */
        WAITING
    }

    /**
     * What a run did to one store or sink.
     *
     * @param version the newest version's number, or 0 if there is none
     * @param covered the times that the newest version covers
     * @param eventsAdded the source events that this run took into it
     * @param eventsWaiting those left for a later run, as they are after the covered times
     * @param eventsSkipped those that this run left out, as they are before the covered times
     * @param written the keys or records that this run wrote
     * @param shuffled the partial sums that went from mappers to reducers
     */
    public record OutputResult(
            String output,
            Outcome outcome,
            long version,
            DateRange covered,
            long eventsAdded,
            long eventsWaiting,
            long eventsSkipped,
            long written,
            long shuffled) {
        /** One line for people. */
        public String summary() {
            String state = switch (outcome) {
                case PUBLISHED, REBUILT ->
                    (outcome == Outcome.REBUILT ? "rebuilt as" : "published") + " version " + version + ", covering "
                            + covered + "; " + eventsAdded + " events added, " + written + " rows written";
                case UP_TO_DATE -> "up to date at version " + version + ", covering " + covered;
                case WAITING -> "nothing published, as no whole batch is complete";
            };
            return output + ": " + state + ", " + eventsWaiting + " events waiting"
                    + (eventsSkipped == 0 ? "" : ", " + eventsSkipped + " skipped as before the start");
        }
    }
}
