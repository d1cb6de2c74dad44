package dev.tallybird.bench.online;

import dev.tallybird.bench.jobs.BenchmarkJob;
import dev.tallybird.bench.workloads.LatencyProbe;
import dev.tallybird.bench.workloads.Stopwatch;
import dev.tallybird.bench.workloads.Trial;
import dev.tallybird.rocksdb.RocksDbStore;
import dev.tallybird.store.Store;
import dev.tallybird.store.StoreClient;
import dev.tallybird.storm.RunningJob;
import dev.tallybird.storm.StormPlatform;

/** Runs a job with default options, into the embedded durable store. */
public final class OnlineMain {
    private OnlineMain() {}

    public static void main(String[] arguments) {
        Trial.launch(arguments, trial -> {
            switch (trial.variant()) {
                case "storm", "single-get", "blocking" -> drain(job(trial), trial);
                case "latency" -> latency(BenchmarkJob.words(), trial);
                default -> throw trial.unknownVariant();
            }
        });
    }

    static BenchmarkJob<?, ?> job(Trial trial) {
        return BenchmarkJob.of(
                trial,
                schema -> Store.online(schema, RocksDbStore.at(trial.folder().resolve(schema.name()))));
    }

    static <K, V> Store<K, V> store(BenchmarkJob<K, V> job, Trial trial) {
        return Store.online(job.schema(), RocksDbStore.at(trial.folder().resolve("store")));
    }

    private static <K, V> void drain(BenchmarkJob<K, V> job, Trial trial) throws InterruptedException {
        try (RunningJob running = StormPlatform.local()
                .plan(job.tail(trial.input(), store(job, trial)))
                .start()) {
            running.drain();
            Stopwatch.committed();
        }
    }

    private static void latency(BenchmarkJob<String, Long> job, Trial trial) throws Exception {
        var probe = new LatencyProbe(trial);
        Store<String, Long> store = store(job, trial);
        try (RunningJob running = StormPlatform.local()
                        .plan(job.tail(trial.liveInput(), store))
                        .start();
                StoreClient<String, Long> client = store.openClient()) {
            probe.measure(() -> client.get(LatencyProbe.MARKER).orElse(0L));
            running.drain();
            Stopwatch.committed();
        }
    }
}
