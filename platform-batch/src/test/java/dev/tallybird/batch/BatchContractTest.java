package dev.tallybird.batch;

import dev.tallybird.StoreSchema;
import dev.tallybird.files.TextFiles;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Tail;
import dev.tallybird.sink.Sink;
import dev.tallybird.store.Store;
import dev.tallybird.testkit.PlatformContract;
import dev.tallybird.time.Batcher;
import dev.tallybird.versioned.VersionedStore;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

class BatchContractTest extends PlatformContract {
    private final Path directory;
    private int sinks;

    BatchContractTest(@TempDir Path directory) {
        this.directory = directory;
    }

    @Override
    protected <K, V> Store<K, V> newStore(StoreSchema<K, V> schema) {
        return Store.offline(schema, VersionedStore.at(directory.resolve(schema.name())));
    }

    @Override
    protected Sink<String> newSink() {
        return TextFiles.sink(directory.resolve("sink-" + ++sinks), Batcher.hours(1), line -> line);
    }

    @Override
    protected void run(Tail job, Options options) {
        BatchPlatform.local(options).plan(job).run();
    }

    @Override
    protected List<String> recordsIn(Sink<String> sink) {
        return Workspace.linesUnder(Path.of(sink.describe()));
    }
}
