package dev.tallybird.examples;

import dev.tallybird.StoreSchema;
import dev.tallybird.TallybirdException;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.codec.Codecs;
import dev.tallybird.job.Job;
import dev.tallybird.job.JobArguments;
import dev.tallybird.job.JobDefinition;
import dev.tallybird.job.JobOption;
import dev.tallybird.job.RowFormat;
import dev.tallybird.kafka.KafkaArchive;
import dev.tallybird.kafka.KafkaTopic;
import dev.tallybird.rocksdb.RocksDbStore;
import dev.tallybird.store.Store;
import dev.tallybird.time.Batcher;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;

/** Copies a Kafka topic into hourly files, and counts each hour's records. */
public final class ArchiveTopic implements Job {
    private static final JobOption TOPIC =
            new JobOption("--topic", "NAME", "the topic, which is archived in DIR/NAME/archive");
    private static final JobOption BROKERS =
            new JobOption("--brokers", "HOST:PORT", "its brokers, separated by commas");
    private static final JobOption SETTINGS =
            new JobOption("--client-settings", "FILE", "a properties file for Kafka's client, as for TLS and SASL");
    private static final JobOption GROUP = new JobOption("--group", "NAME", "a consumer group to show the progress in");

    @Override
    public String name() {
        return "archive-topic";
    }

    @Override
    public String summary() {
        return "copy a Kafka topic into hourly files, on Storm";
    }

    @Override
    public List<JobOption> options() {
        return List.of(TOPIC, BROKERS, SETTINGS, GROUP);
    }

    @Override
    public JobDefinition<String, Long> define(JobArguments arguments) {
        Path directory = arguments.data().resolve(arguments.require(TOPIC));
        var schema = StoreSchema.of("archived-records", Codecs.string(), Monoids.longSum(), Batcher.single());
        var counts = Store.online(schema, RocksDbStore.at(directory.resolve("counts")));
        return JobDefinition.of(
                () -> archive(arguments, directory.resolve("archive"))
                        .job()
                        .withTime()
                        .sumByKey(
                                counts,
                                (record, out) -> out.emit(
                                        record.instant()
                                                .truncatedTo(ChronoUnit.HOURS)
                                                .toString(),
                                        1L)),
                counts,
                RowFormat.textKeys());
    }

    private static KafkaArchive archive(JobArguments arguments, Path directory) {
        KafkaTopic topic = KafkaTopic.at(arguments.require(BROKERS), arguments.require(TOPIC))
                .with(arguments.find(SETTINGS).map(ArchiveTopic::settingsIn).orElse(Map.of()));
        KafkaArchive archive = KafkaArchive.at(directory, topic);
        return arguments.find(GROUP).map(archive::reportingTo).orElse(archive);
    }

    private static Map<String, String> settingsIn(String file) {
        var settings = new Properties();
        try (Reader reader = Files.newBufferedReader(Path.of(file))) {
            settings.load(reader);
        } catch (IOException e) {
            throw new TallybirdException("cannot read " + SETTINGS.name() + ": " + TallybirdException.describe(e), e);
        }
        return settings.stringPropertyNames().stream().collect(Collectors.toMap(name -> name, settings::getProperty));
    }
}
