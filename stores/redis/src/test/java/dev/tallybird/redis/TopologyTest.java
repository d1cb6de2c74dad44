package dev.tallybird.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.codec.Codecs;
import dev.tallybird.files.TextFiles;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Tail;
import dev.tallybird.redis.fixture.RedisServer;
import dev.tallybird.store.Store;
import dev.tallybird.store.StoreClient;
import dev.tallybird.storm.RunningJob;
import dev.tallybird.storm.StormPlatform;
import dev.tallybird.time.Batcher;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

class TopologyTest {
    @Test
    void aChainedSumStaysExactWhenTheServerLosesItsLatestCommits(@TempDir Path directory) throws Exception {
        Path input = Files.writeString(directory.resolve("words.txt"), "a b a\n".repeat(1000));
        try (RedisServer server = RedisServer.start(directory.resolve("redis"))) {
            Store<String, Long> words = counts(server, "words");
            Store<String, Long> milestones = counts(server, "milestones");
            Tail job = Producer.source(TextFiles.lines(input.toString()))
                    .flatMap(line -> List.of(line.split(" ")))
                    .sumByKey(words, (word, out) -> out.emit(word, 1L))
                    .sumByKey(milestones, (word, out) -> {
                        out.emit("words", word.value().delta());
                        if (word.value().previous().isEmpty()) {
                            out.emit("distinct", 1L);
                        }
                    });
            try (RunningJob running = StormPlatform.local().plan(job).start();
                    Jedis redis = server.connect()) {
                running.drain();
                redis.save();
                Files.writeString(input, "b c\n".repeat(500), StandardOpenOption.APPEND);
                running.drain();
            }
            server.restart();
            assertThat(totals(words)).isEqualTo(Map.of("a", 2000L, "b", 1000L));

            try (RunningJob running = StormPlatform.local().plan(job).start()) {
                running.drain();
            }

            assertThat(totals(words)).isEqualTo(Map.of("a", 2000L, "b", 1500L, "c", 500L));
            assertThat(totals(milestones)).isEqualTo(Map.of("words", 4000L, "distinct", 3L));
        }
    }

    @Test
    void aRunningJobCountsAgainWhatTheServerForgets(@TempDir Path directory) throws Exception {
        Path input = Files.writeString(directory.resolve("words.txt"), "a\nb\na\n".repeat(1000));
        try (RedisServer server = RedisServer.start(directory.resolve("redis"))) {
            Store<String, Long> words = counts(server, "forgotten");
            Tail job = Producer.source(TextFiles.lines(input.toString()))
                    .sumByKey(words, (word, out) -> out.emit(word, 1L));
            try (RunningJob running = StormPlatform.local().plan(job).start()) {
                running.drain();
                server.restart();
                Files.writeString(input, "b\n", StandardOpenOption.APPEND);
                running.drain();
            }
            assertThat(totals(words)).isEqualTo(Map.of("a", 2000L, "b", 1001L));
        }
    }

    private static Store<String, Long> counts(RedisServer server, String name) {
        return Store.online(
                StoreSchema.of(name, Codecs.string(), Monoids.longSum(), Batcher.hours(1)),
                RedisStore.at(server.uri()).named(name).withShards(3));
    }

    private static Map<String, Long> totals(Store<String, Long> store) {
        var totals = new HashMap<String, Long>();
        try (StoreClient<String, Long> client = store.openClient()) {
            client.forEach(reading -> totals.put(reading.key(), reading.total().orElseThrow()));
        }
        return totals;
    }
}
