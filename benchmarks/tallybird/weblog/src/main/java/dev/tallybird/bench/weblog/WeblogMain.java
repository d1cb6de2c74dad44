package dev.tallybird.bench.weblog;

import dev.tallybird.algebra.Sums;
import dev.tallybird.batch.BatchPlatform;
import dev.tallybird.bench.workloads.Trial;
import dev.tallybird.examples.weblog.Hit;
import dev.tallybird.examples.weblog.Traffic;
import dev.tallybird.examples.weblog.Weblog;
import dev.tallybird.files.TextFiles;
import dev.tallybird.rollup.Rollup;
import dev.tallybird.store.Store;
import dev.tallybird.time.Batcher;
import dev.tallybird.time.DateRange;
import dev.tallybird.versioned.VersionedStore;
import java.nio.file.Path;

/** Runs the example's own job, with the hourly batches that the launcher gives it, and publishes its store. */
public final class WeblogMain {
    static final String STORE = "store";

    private WeblogMain() {}

    public static void main(String[] arguments) {
        Trial.launch(
                arguments,
                trial -> trial.repeat(
                        trial.folder().resolve(STORE),
                        folder -> BatchPlatform.local()
                                .plan(Weblog.traffic(
                                        TextFiles.parsed(trial.input().toString(), Hit::parse, Hit::time),
                                        pages(folder)))
                                .run(DateRange.ALL)));
    }

    static Rollup<String, Hit, Sums, Traffic> pages(Path folder) {
        return Weblog.pages(Batcher.hours(1)).storedIn(schema -> Store.offline(schema, VersionedStore.at(folder)));
    }
}
