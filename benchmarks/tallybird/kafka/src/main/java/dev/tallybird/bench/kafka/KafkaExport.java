package dev.tallybird.bench.kafka;

import dev.tallybird.bench.jobs.BenchmarkJob;
import dev.tallybird.bench.workloads.Trial;
import java.io.IOException;

/** Reads back the store that {@link KafkaMain} wrote. */
public final class KafkaExport {
    private KafkaExport() {}

    public static void main(String[] arguments) throws IOException {
        Trial trial = Trial.parse(arguments);
        export(KafkaMain.job(trial), trial);
    }

    private static <K, V> void export(BenchmarkJob<K, V> job, Trial trial) throws IOException {
        job.export(KafkaMain.store(job, trial), trial);
    }
}
