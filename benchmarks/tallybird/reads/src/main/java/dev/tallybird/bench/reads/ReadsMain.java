package dev.tallybird.bench.reads;

import dev.tallybird.bench.jobs.BenchmarkJob;
import dev.tallybird.bench.workloads.Addresses;
import dev.tallybird.bench.workloads.Reads;
import dev.tallybird.bench.workloads.Trial;
import dev.tallybird.redis.RedisStore;
import dev.tallybird.store.HybridStore;
import dev.tallybird.store.Store;
import dev.tallybird.store.StoreClient;
import dev.tallybird.versioned.VersionedStore;

/** Reads totals from the store that {@link ReadsHistory} filled. */
public final class ReadsMain {
    private ReadsMain() {}

    public static void main(String[] arguments) {
        Trial.launch(arguments, trial -> {
            try (StoreClient<Long, Long> client = store(trial).openClient()) {
                Reads.measure(trial, key -> client.get(key).orElseThrow());
            }
        });
    }

    static Store<Long, Long> store(Trial trial) {
        return HybridStore.of(
                BenchmarkJob.dailySums().schema(),
                VersionedStore.at(trial.folder().resolve("store")),
                RedisStore.at(Addresses.redis()));
    }
}
