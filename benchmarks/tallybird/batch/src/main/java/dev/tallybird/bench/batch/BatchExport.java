package dev.tallybird.bench.batch;

import dev.tallybird.bench.jobs.BenchmarkJob;
import dev.tallybird.bench.workloads.Trial;
import java.io.IOException;

/** Reads back the store that {@link BatchMain} published. */
public final class BatchExport {
    private BatchExport() {}

    public static void main(String[] arguments) throws IOException {
        Trial trial = Trial.parse(arguments);
        BenchmarkJob.export(
                BatchMain.store(
                        BenchmarkJob.of(trial.workload()), trial.folder().resolve(BatchMain.STORE)),
                trial);
    }
}
