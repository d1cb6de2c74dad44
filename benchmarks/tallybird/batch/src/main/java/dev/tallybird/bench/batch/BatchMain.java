package dev.tallybird.bench.batch;

import dev.tallybird.batch.BatchPlatform;
import dev.tallybird.bench.jobs.BenchmarkJob;
import dev.tallybird.bench.workloads.Trial;
import dev.tallybird.store.Store;
import dev.tallybird.time.DateRange;
import dev.tallybird.versioned.VersionedStore;
import java.nio.file.Path;

/** Runs a job with default options and publishes its store. */
public final class BatchMain {
    static final String STORE = "store";

    private BatchMain() {}

    public static void main(String[] arguments) {
        Trial.launch(arguments, trial -> run(trial, DateRange.ALL));
    }

    static void run(Trial trial, DateRange range) throws Exception {
        trial.repeat(trial.folder().resolve(STORE), folder -> run(job(trial, folder), trial.input(), folder, range));
    }

    static BenchmarkJob<?, ?> job(Trial trial, Path folder) {
        return BenchmarkJob.of(
                trial, schema -> Store.offline(schema, VersionedStore.at(Path.of(folder + "-" + schema.name()))));
    }

    static <K, V> Store<K, V> store(BenchmarkJob<K, V> job, Path folder) {
        return Store.offline(job.schema(), VersionedStore.at(folder));
    }

    private static <K, V> void run(BenchmarkJob<K, V> job, Path input, Path folder, DateRange range) {
        BatchPlatform.local().plan(job.tail(input, store(job, folder))).run(range);
    }
}
