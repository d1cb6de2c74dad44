package dev.tallybird.batch;

import dev.tallybird.Pair;
import dev.tallybird.StoreSchema;
import dev.tallybird.codec.Codecs;
import dev.tallybird.files.TextFiles;
import dev.tallybird.files.TimedFiles;
import dev.tallybird.function.Fn;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Tail;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.Source;
import dev.tallybird.store.Store;
import dev.tallybird.testkit.PlatformContract;
import dev.tallybird.time.Batcher;
import dev.tallybird.time.DateRange;
import dev.tallybird.versioned.VersionedStore;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;

class BatchContractTest extends PlatformContract {
    private final Path directory;
    private int sinks;

    BatchContractTest(@TempDir Path directory) {
        this.directory = directory;
    }

    @Override
    public Kind kind() {
        return Kind.BATCH;
    }

    @Override
    public <K, V> Store<K, V> newStore(StoreSchema<K, V> schema) {
        return Store.offline(schema, VersionedStore.at(directory.resolve(schema.name())));
    }

    @Override
    public <T> Sink<T> newSink(Fn<? super T, String> format) {
        return TextFiles.sink(directory.resolve("sink-" + ++sinks), Batcher.hours(1), format);
    }

    @Override
    public Optional<Pair<Sink<String>, Source<String>>> newRelay() {
        TimedFiles<String> files = TimedFiles.at(directory.resolve("relay"), Batcher.hours(1), Codecs.string());
        return Optional.of(Pair.of(files, files));
    }

    @Override
    public Map<String, Long> run(Tail job, Options options, DateRange range) {
        return BatchPlatform.local(options).plan(job).run(range).counters();
    }

    @Override
    public List<String> recordsIn(Sink<?> sink) {
        return Workspace.linesUnder(Path.of(sink.describe()));
    }
}
