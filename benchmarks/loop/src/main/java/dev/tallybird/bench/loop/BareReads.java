package dev.tallybird.bench.loop;

import dev.tallybird.bench.workloads.Addresses;
import dev.tallybird.bench.workloads.Reads;
import dev.tallybird.bench.workloads.Step;
import dev.tallybird.bench.workloads.Trial;
import java.net.URI;
import java.nio.file.Files;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Pipeline;

/** Workload S with each total in a Redis string, read by {@code GET} on one connection. */
final class BareReads {
    private BareReads() {}

    static void run(Trial trial) throws Exception {
        try (var redis = new Jedis(URI.create(Addresses.redis()))) {
            try (Stream<String> lines = Files.lines(trial.input());
                    Pipeline pipeline = redis.pipelined()) {
                lines.map(Step::parse)
                        .collect(Collectors.toMap(Step::key, Step::value, Long::sum))
                        .forEach((key, total) -> pipeline.set(key.toString(), total.toString()));
            }
            Reads.measure(trial, key -> Long.parseLong(redis.get(Long.toString(key))));
        }
    }
}
