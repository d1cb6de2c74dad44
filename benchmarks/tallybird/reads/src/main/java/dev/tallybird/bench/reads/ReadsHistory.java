package dev.tallybird.bench.reads;

import dev.tallybird.batch.BatchPlatform;
import dev.tallybird.bench.jobs.BenchmarkJob;
import dev.tallybird.bench.workloads.Stopwatch;
import dev.tallybird.bench.workloads.Trial;
import dev.tallybird.bench.workloads.Workload;
import dev.tallybird.producer.Tail;
import dev.tallybird.storm.RunningJob;
import dev.tallybird.storm.StormPlatform;
import dev.tallybird.time.DateRange;

/** Sums the first day in batch and the rest on Storm, so that nearly every read needs both layers. */
public final class ReadsHistory {
    private ReadsHistory() {}

    public static void main(String[] arguments) {
        Trial.launch(arguments, trial -> {
            Stopwatch.event();
            Tail job = BenchmarkJob.dailySums().tail(trial.input(), ReadsMain.store(trial));
            BatchPlatform.local().plan(job).run(new DateRange(Long.MIN_VALUE, Workload.START + Workload.DURATION / 2));
            try (RunningJob running = StormPlatform.local().plan(job).start()) {
                running.drain();
            }
            Stopwatch.committed();
        });
    }
}
