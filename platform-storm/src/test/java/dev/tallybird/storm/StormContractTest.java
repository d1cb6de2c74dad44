package dev.tallybird.storm;

import static java.util.Objects.requireNonNull;

import dev.tallybird.Pair;
import dev.tallybird.StoreSchema;
import dev.tallybird.codec.Codecs;
import dev.tallybird.files.TextFiles;
import dev.tallybird.files.TimedFiles;
import dev.tallybird.function.Fn;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Tail;
import dev.tallybird.rocksdb.RocksDbStore;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.Source;
import dev.tallybird.store.Store;
import dev.tallybird.testkit.PlatformContract;
import dev.tallybird.time.Batcher;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.Config;
import org.apache.storm.utils.ConfigUtils;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The platform contract on two workers, with every tuple serialized. */
@ExtendWith(SharedCluster.class)
@Execution(ExecutionMode.CONCURRENT)
class StormContractTest extends PlatformContract {
    private static final Map<String, Object> SETTINGS = Map.of(
            Config.TOPOLOGY_WORKERS,
            2,
            Config.TOPOLOGY_TESTING_ALWAYS_TRY_SERIALIZE,
            true,
            // A job of many graphs has hundreds of executors, which would take all the cores just to poll.
            Config.TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL3_SLEEP_MILLIS,
            25,
            Config.TOPOLOGY_SPOUT_WAIT_PROGRESSIVE_LEVEL3_SLEEP_MILLIS,
            25);

    static {
        // Each executor would parse and validate Storm's defaults again, which is half the cost of a job of many
        // graphs.
        Map<String, Object> defaults = ConfigUtils.readStormConfig();
        ConfigUtils.setInstance(new ConfigUtils() {
            @Override
            public Map<String, Object> readStormConfigImpl() {
                return new HashMap<>(defaults);
            }
        });
    }

    private final Map<Sink<?>, Path> sinks = new HashMap<>();
    private int places;

    @TempDir
    @SuppressWarnings("NullAway.Init") // JUnit sets it.
    Path directory;

    @Override
    public Kind kind() {
        return Kind.ONLINE;
    }

    @Override
    public <K, V> Store<K, V> newStore(StoreSchema<K, V> schema) {
        return Store.online(schema, RocksDbStore.at(newPlace()).withShards(3));
    }

    @Override
    public <T> Sink<T> newSink(Fn<? super T, String> format) {
        Path place = newPlace();
        Sink<T> sink = TextFiles.sink(place, Batcher.single(), format);
        sinks.put(sink, place.resolve("live.txt"));
        return sink;
    }

    @Override
    public Optional<Pair<Sink<String>, Source<String>>> newRelay() {
        TimedFiles<String> files = TimedFiles.at(directory.resolve("relay"), Batcher.hours(1), Codecs.string());
        return Optional.of(Pair.of(files, files));
    }

    @Override
    public Map<String, Long> run(Tail job, Options options, DateRange range) {
        try (RunningJob running = StormPlatform.local(options.transformConfig(settings -> {
                    settings.putAll(SETTINGS);
                    return settings;
                }))
                .plan(job)
                .start()) {
            running.drain();
            return running.counters();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    public List<String> recordsIn(Sink<?> sink) {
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
