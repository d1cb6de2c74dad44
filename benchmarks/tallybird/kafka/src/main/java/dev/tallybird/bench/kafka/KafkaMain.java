package dev.tallybird.bench.kafka;

import dev.tallybird.bench.jobs.BenchmarkJob;
import dev.tallybird.bench.jobs.Feed;
import dev.tallybird.bench.workloads.Addresses;
import dev.tallybird.bench.workloads.Stopwatch;
import dev.tallybird.bench.workloads.Trial;
import dev.tallybird.function.EventTime;
import dev.tallybird.function.Fn;
import dev.tallybird.kafka.KafkaSource;
import dev.tallybird.kafka.KafkaTopic;
import dev.tallybird.kafka.TopicFormat;
import dev.tallybird.redis.RedisStore;
import dev.tallybird.rocksdb.RocksDbStore;
import dev.tallybird.source.Source;
import dev.tallybird.store.Store;
import dev.tallybird.storm.RunningJob;
import dev.tallybird.storm.StormPlatform;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Drains a topic with default options. The variants are {@code rocksdb} and {@code redis}. */
public final class KafkaMain {
    private KafkaMain() {}

    public static void main(String[] arguments) {
        Trial.launch(arguments, trial -> drain(job(trial), trial));
    }

    static BenchmarkJob<?, ?> job(Trial trial) {
        return BenchmarkJob.of(trial, schema -> {
            throw trial.workload().unsupported();
        });
    }

    static <K, V> Store<K, V> store(BenchmarkJob<K, V> job, Trial trial) {
        return switch (trial.variant()) {
            case "rocksdb" ->
                Store.online(job.schema(), RocksDbStore.at(trial.folder().resolve("store")));
            case "redis" -> Store.online(job.schema(), RedisStore.at(Addresses.redis()));
            default -> throw trial.unknownVariant();
        };
    }

    private static <K, V> void drain(BenchmarkJob<K, V> job, Trial trial) throws InterruptedException {
        var feed = new TopicFeed(KafkaTopic.at(Addresses.broker(), Addresses.topic()));
        try (RunningJob running = StormPlatform.local()
                .plan(job.graph().apply(feed, store(job, trial)))
                .start()) {
            running.drain();
            Stopwatch.committed();
        }
    }

    private record TopicFeed(KafkaTopic topic) implements Feed {
        @Override
        public Source<String> lines() {
            return KafkaSource.of(topic, TopicFormat.values(StringDeserializer::new));
        }

        @Override
        public <T> Source<T> parsed(Fn<String, T> parser, EventTime<? super T> time) {
            TopicFormat<T> format = TopicFormat.records(
                    StringDeserializer::new, StringDeserializer::new, record -> parser.apply(record.value()));
            return KafkaSource.of(topic, format.timedBy(time));
        }
    }
}
