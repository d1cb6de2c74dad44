package dev.tallybird.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.kafka.KafkaArchive;
import dev.tallybird.kafka.KafkaTopic;
import dev.tallybird.kafka.TopicFormat;
import dev.tallybird.memory.MemoryPlatform;
import dev.tallybird.producer.Producer;
import dev.tallybird.servers.kafka.KafkaBroker;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveTopicTest {
    @Test
    void archivesEachRecordOnceOverTwoRuns(@TempDir Path directory) throws Exception {
        var launcher = new Launcher(directory);
        try (KafkaBroker broker = KafkaBroker.start();
                var producer = new KafkaProducer<>(
                        Map.<String, Object>of("bootstrap.servers", broker.bootstrapServers()),
                        new StringSerializer(),
                        new StringSerializer())) {
            broker.createTopic("clicks", 1, Map.of());
            Files.write(
                    directory.resolve("client.properties"),
                    broker.secureSettings(broker.password()).entrySet().stream()
                            .map(Object::toString)
                            .toList());
            for (String click : List.of("first", "second")) {
                producer.send(new ProducerRecord<>("clicks", 0, 7_200_000L, "key", click))
                        .get();
                launcher.run(
                                "run archive-topic --platform storm --until-idle --topic clicks --client-settings client.properties --brokers",
                                broker.secureBootstrapServers())
                        .rows();
            }
            try (Stream<Path> logs = Files.list(directory.resolve("tallybird-data/logs"))) {
                assertThat(logs)
                        .isNotEmpty()
                        .allSatisfy(log -> assertThat(log).content().doesNotContain(broker.password()));
            }
        }

        assertThat(launcher.run("dump archive-topic --topic clicks").rows()).containsExactly("1970-01-01T02:00:00Z\t2");
        Source<String> archived = KafkaArchive.at(
                        directory.resolve("tallybird-data/clicks/archive"), KafkaTopic.at("127.0.0.1:1", "clicks"))
                .source(TopicFormat.values(StringDeserializer::new));
        Sink<String> out = Sink.inMemory("out");
        assertThat(MemoryPlatform.create()
                        .plan(Producer.source(archived).write(out))
                        .run()
                        .written(out))
                .containsExactly("first", "second");
    }
}
