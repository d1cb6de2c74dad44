package dev.tallybird.bench.batch;

import dev.tallybird.bench.jobs.BenchmarkJob;
import dev.tallybird.bench.workloads.Trial;
import java.io.IOException;
import java.nio.file.Path;

/** Reads back the store that {@link BatchMain} published. */
public final class BatchExport {
    private BatchExport() {}

    public static void main(String[] arguments) throws IOException {
        Trial trial = Trial.parse(arguments);
        Path folder = trial.folder().resolve(BatchMain.STORE);
        export(BatchMain.job(trial, folder), folder, trial);
    }

    private static <K, V> void export(BenchmarkJob<K, V> job, Path folder, Trial trial) throws IOException {
        job.export(BatchMain.store(job, folder), trial);
    }
}
