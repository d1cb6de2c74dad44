package dev.tallybird.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.servers.kafka.KafkaBroker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OnlineOptionsTest {
    @TempDir
    @SuppressWarnings("NullAway.Init") // JUnit sets it.
    Path directory;

    @Test
    void jobsReadATopicAndTheHaltsMessageSaysHowToSkipItsRecord() throws Exception {
        var launcher = new Launcher(directory);
        try (KafkaBroker broker = KafkaBroker.start();
                var producer = new KafkaProducer<>(
                        Map.<String, Object>of("bootstrap.servers", broker.bootstrapServers()),
                        new StringSerializer(),
                        new StringSerializer())) {
            broker.createTopic("sales", 1, Map.of());
            for (String row : List.of("\"north, upper\",2", "south", "south,3.5")) {
                producer.send(new ProducerRecord<>("sales", row)).get();
            }
            String topic = " --kafka " + broker.bootstrapServers() + "/sales";
            String job = "aggregate --key shop --sum amount --header shop,amount" + topic;
            String run = "run " + job + " --platform storm --until-idle";

            Launcher.Outcome halted = launcher.run(run);
            halted.assertFailed(1, "sales-0@1", "the row has 1 field", "'tallybird skip aggregate ");
            String id = halted.err().replaceFirst("(?s).*'tallybird skip aggregate (\\w+)'.*", "$1");
            assertThat(launcher.run("skip " + job, id).err()).startsWith("skipped sales-0@1");
            assertThat(launcher.run(run).err()).contains("counter skipped records: 1");
            assertThat(launcher.run("dump " + job).rows()).containsExactly("north, upper\t1\t2", "south\t1\t3.5");

            launcher.run("run wordcount --platform batch" + topic).rows();
            assertThat(launcher.run("dump wordcount --prefix south").rows())
                    .containsExactly("south\t1", "south,3.5\t1");
        }
    }

    @Test
    void wrongOptionsAreNamedAndPasswordsAreNot() throws Exception {
        var launcher = new Launcher(directory);
        Files.writeString(directory.resolve("words"), "a\n");
        String run = "run wordcount --platform storm --input words ";

        launcher.run(run + "--conf topology.workers=many").assertFailed(2, "topology.workers", "'many'");
        launcher.run(run + "--nimbus localhost:port").assertFailed(2, "--nimbus takes HOST or HOST:PORT");
        launcher.run(run + "--topology mine").assertFailed(2, "--topology applies only");
        launcher.run(run + "--kafka sales").assertFailed(2, "HOST:PORT/TOPIC");
        for (String uri : List.of(
                "reddis://:hunter2@127.0.0.1",
                "redis://:hunter2@127.0.0.1:port",
                "jdbc:other://127.0.0.1/db?password=hunter2")) {
            Launcher.Outcome outcome = launcher.run(run + "--online", uri);
            outcome.assertFailed(2, "--online");
            assertThat(outcome.err()).doesNotContain("hunter2");
        }
    }
}
