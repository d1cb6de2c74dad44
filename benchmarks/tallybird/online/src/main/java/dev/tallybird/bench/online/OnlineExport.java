package dev.tallybird.bench.online;

import dev.tallybird.bench.jobs.BenchmarkJob;
import dev.tallybird.bench.workloads.Trial;
import java.io.IOException;

/** Reads back the store that {@link OnlineMain} wrote. */
public final class OnlineExport {
    private OnlineExport() {}

    public static void main(String[] arguments) throws IOException {
        Trial trial = Trial.parse(arguments);
        export(OnlineMain.job(trial), trial);
    }

    private static <K, V> void export(BenchmarkJob<K, V> job, Trial trial) throws IOException {
        job.export(OnlineMain.store(job, trial), trial);
    }
}
