package dev.tallybird.storm;

import static java.util.Objects.requireNonNull;

import dev.tallybird.StoreSchema;
import dev.tallybird.files.TextFiles;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Tail;
import dev.tallybird.rocksdb.RocksDbStore;
import dev.tallybird.sink.Sink;
import dev.tallybird.store.Store;
import dev.tallybird.testkit.PlatformContract;
import dev.tallybird.time.Batcher;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The platform contract on two workers, with every tuple serialized. */
@ExtendWith(SharedCluster.class)
@Execution(ExecutionMode.CONCURRENT)
class StormContractTest extends PlatformContract {
    private static final Map<String, Object> TWO_WORKERS =
            Map.of(Config.TOPOLOGY_WORKERS, 2, Config.TOPOLOGY_TESTING_ALWAYS_TRY_SERIALIZE, true);

    private final Map<Sink<String>, Path> sinks = new HashMap<>();
    private int places;

    @TempDir
    @SuppressWarnings("NullAway.Init") // JUnit sets it.
    Path directory;

    @Override
    protected <K, V> Store<K, V> newStore(StoreSchema<K, V> schema) {
        return Store.online(schema, RocksDbStore.at(newPlace()).withShards(3));
    }

    @Override
    protected Sink<String> newSink() {
        Path place = newPlace();
        Sink<String> sink = TextFiles.sink(place, Batcher.single(), line -> line);
        sinks.put(sink, place.resolve("live.txt"));
        return sink;
    }

    @Override
    protected void run(Tail job, Options options) {
        try (RunningJob running = StormPlatform.local(options.transformConfig(settings -> {
                    settings.putAll(TWO_WORKERS);
                    return settings;
                }))
                .plan(job)
                .start()) {
            running.drain();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    protected List<String> recordsIn(Sink<String> sink) {
        try {
            return Files.readAllLines(requireNonNull(sinks.get(sink)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path newPlace() {
        return directory.resolve("output-" + places++);
    }
}
