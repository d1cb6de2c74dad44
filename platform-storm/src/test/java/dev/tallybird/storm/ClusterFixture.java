package dev.tallybird.storm;

import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.codec.Codecs;
import dev.tallybird.files.TextFiles;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Tail;
import dev.tallybird.rocksdb.RocksDbStore;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.Source;
import dev.tallybird.store.OnlineStore;
import dev.tallybird.store.Store;
import dev.tallybird.time.Batcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** A directory of input files and a watched RocksDB store, for tests on the embedded cluster. */
@ExtendWith(SharedCluster.class)
@Execution(ExecutionMode.CONCURRENT)
@Timeout(120)
abstract class ClusterFixture {
    static final StoreSchema<String, Long> COUNTS =
            StoreSchema.of("counts", Codecs.string(), Monoids.longSum(), Batcher.hours(1));
    static final StoreSchema<String, String> JOINED =
            StoreSchema.of("joined", Codecs.string(), Monoids.concatenation(), Batcher.hours(1));

    final Probe probe = Probe.create();

    @TempDir
    @SuppressWarnings("NullAway.Init") // JUnit sets it.
    Path directory;

    @BeforeEach
    void makeInputDirectory() throws IOException {
        Files.createDirectory(input());
    }

    Path input() {
        return directory.resolve("input");
    }

    Source<String> lines() {
        return TextFiles.lines(input().toString());
    }

    void append(String file, String text) throws IOException {
        Files.writeString(input().resolve(file), text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    OnlineStore layer(int shards) {
        return probe.watch(RocksDbStore.at(directory.resolve("store")).withShards(shards));
    }

    Store<String, Long> counts() {
        return Store.online(COUNTS, layer(4));
    }

    Store<String, Long> store(String name) {
        return Store.online(
                StoreSchema.of(name, Codecs.string(), Monoids.longSum(), Batcher.hours(1)),
                probe.watch(RocksDbStore.at(directory.resolve(name)).withShards(3)));
    }

    Sink<String> sink(String name) {
        return TextFiles.sink(directory.resolve(name), Batcher.single(), line -> line);
    }

    List<String> written(String sink) throws IOException {
        return Files.readAllLines(directory.resolve(sink).resolve("live.txt"));
    }

    static Tail wordCount(Source<String> lines, Store<String, Long> counts) {
        return Producer.source(lines)
                .flatMap(line -> List.of(line.split(" ")))
                .name("words")
                .sumByKey(counts, (word, out) -> out.emit(word, 1L))
                .name("counts");
    }

    static RunningJob start(Tail job) {
        return StormPlatform.local().plan(job).start();
    }

    /** Runs a job until all its input is committed, and returns its first output's progress. */
    static RunningJob.OutputProgress run(Tail job, Options options) throws InterruptedException {
        try (RunningJob running = StormPlatform.local(options).plan(job).start()) {
            running.drain();
            return running.progress().get(0);
        }
    }

    static <V> Map<String, V> totals(Store<String, V> store) {
        var totals = new HashMap<String, V>();
        try (var client = store.openClient()) {
            client.forEach(reading -> totals.put(reading.key(), reading.total().orElseThrow()));
        }
        return totals;
    }
}
