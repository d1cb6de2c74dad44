package dev.tallybird.bench.batch;

import dev.tallybird.bench.workloads.Trial;
import dev.tallybird.bench.workloads.Workload;
import dev.tallybird.time.DateRange;

/** Runs a job over the first half of its events, so that {@link BatchMain} finds stores to go on from. */
public final class BatchHistory {
    private BatchHistory() {}

    public static void main(String[] arguments) {
        var firstHalf = new DateRange(Long.MIN_VALUE, Workload.START + Workload.DURATION / 2);
        Trial.launch(arguments, trial -> BatchMain.run(trial, firstHalf));
    }
}
