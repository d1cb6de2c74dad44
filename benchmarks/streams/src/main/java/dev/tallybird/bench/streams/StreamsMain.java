package dev.tallybird.bench.streams;

import dev.tallybird.bench.workloads.Addresses;
import dev.tallybird.bench.workloads.Stopwatch;
import dev.tallybird.bench.workloads.Trial;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.state.RocksDBConfigSetter;
import org.rocksdb.Options;

/** Sums a topic into RocksDB with {@code exactly_once_v2}. */
public final class StreamsMain {
    private StreamsMain() {}

    public static void main(String[] arguments) {
        Trial.launch(arguments, trial -> run(SumTopology.of(trial.workload()), trial));
    }

    private static void run(SumTopology<?, ?> sums, Trial trial) throws Exception {
        try (var streams = new KafkaStreams(sums.build(), settings(trial))) {
            streams.start();
            long records = Addresses.records();
            while (!sums.hasSummed(records)) {
                if (streams.state().hasStartedOrFinishedShuttingDown()) {
                    throw new IllegalStateException("Kafka Streams stopped");
                }
                Thread.sleep(5);
            }
            // The last commit, with its flush of the cache, is left out, in the peer's favour.
            Stopwatch.committed();
            Stopwatch.export(() -> sums.export(streams, trial.result()));
        }
    }

    private static Properties settings(Trial trial) {
        var settings = new Properties();
        settings.put("application.id", trial.folder().getFileName().toString());
        settings.put("bootstrap.servers", Addresses.broker());
        settings.put("state.dir", trial.folder().resolve("state").toString());
        settings.put("processing.guarantee", "exactly_once_v2");
        settings.put("num.stream.threads", Trial.CORES);
        settings.put("commit.interval.ms", 1000);
        settings.put("statestore.cache.max.bytes", 1L << 30);
        settings.put("rocksdb.config.setter", RoomyRocksDb.class);
        settings.put("producer.batch.size", 256 << 10);
        settings.put("producer.linger.ms", 100);
        settings.put("producer.transaction.timeout.ms", 60_000);
        settings.put("buffered.records.per.partition", 100_000);
        Addresses.consumerTuning().forEach((name, value) -> settings.put("consumer." + name, value));
        return settings;
    }

    /** Streams has Bloom filters by default, but a write buffer of only 16 MB. */
    public static final class RoomyRocksDb implements RocksDBConfigSetter {
        @Override
        public void setConfig(String store, Options options, Map<String, Object> settings) {
            options.setWriteBufferSize(128 << 20);
        }

        @Override
        public void close(String store, Options options) {}
    }
}
