package dev.tallybird.bench.workloads;

import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Where a contender finds the servers that the harness started for it. They come as system properties. */
public final class Addresses {
    private static final String BROKER = "bench.broker";
    private static final String TOPIC = "bench.topic";
    private static final String RECORDS = "bench.records";
    private static final String REDIS = "bench.redis";

    private Addresses() {}

    public static List<String> topicFlags(String broker, String topic, long records) {
        return List.of(flag(BROKER, broker), flag(TOPIC, topic), flag(RECORDS, records));
    }

    public static String redisFlag(String uri) {
        return flag(REDIS, uri);
    }

    public static String broker() {
        return property(BROKER);
    }

    /** Holds a record for each line of the input, in a partition for each core. */
    public static String topic() {
        return property(TOPIC);
    }

    public static long records() {
        return Long.parseLong(property(RECORDS));
    }

    /** The URI of a server that was empty when the trial began. */
    public static String redis() {
        return property(REDIS);
    }

    /** How the peers read a backlog: committed records only, in large fetches and polls. */
    public static Map<String, String> consumerTuning() {
        return Map.of(
                "isolation.level", "read_committed",
                "max.poll.records", "5000",
                "max.partition.fetch.bytes", Integer.toString(4 << 20),
                "receive.buffer.bytes", "-1");
    }

    private static String flag(String name, Object value) {
        return "-D" + name + "=" + value;
    }

    private static String property(String name) {
        return Objects.requireNonNull(System.getProperty(name), name);
    }
}
