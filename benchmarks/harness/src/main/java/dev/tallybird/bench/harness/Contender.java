package dev.tallybird.bench.harness;

import java.util.Locale;

/** An implementation of the workloads: a variant of a module's main class. */
enum Contender {
    TALLYBIRD_BATCH("Tallybird", Role.OURS, "Batch", "batch"),
    HADOOP_COMBINER("Hadoop, combiner", Role.PEER, "Hadoop", "combiner"),
    HADOOP_IN_MAPPER("Hadoop, in-mapper combining", Role.PEER, "Hadoop", "in-mapper"),
    HADOOP_SECONDARY_SORT("Hadoop, secondary sort", Role.PEER, "Hadoop", "secondary-sort"),
    SPARK_RDD("Spark RDD", Role.PEER, "Spark", "rdd"),
    SPARK_DATAFRAME("Spark DataFrame", Role.PEER, "Spark", "dataframe"),
    FLINK_BATCH("Flink BATCH", Role.PEER, "Flink", "batch"),
    LOOP("Hand-tuned loop, no engine", Role.LIMIT, "Loop", "loop"),
    TALLYBIRD_STORM("Tallybird on Storm, RocksDB", Role.OURS, "Online", "storm"),
    STORM_ACKING("Storm, a tuple per event", Role.PEER, "Storm", "acking"),
    STORM_TRIDENT("Trident, heap", Role.PEER, "Storm", "trident"),
    FLINK_HEAP("Flink, heap", Role.PEER, "Flink", "heap"),
    FLINK_HEAP_PREAGGREGATED("Flink, heap, pre-aggregated", Role.PEER, "Flink", "heap-preaggregated"),
    FLINK_ROCKSDB("Flink, RocksDB", Role.ON_DISK_PEER, "Flink", "rocksdb"),
    FLINK_ROCKSDB_PREAGGREGATED("Flink, RocksDB, pre-aggregated", Role.ON_DISK_PEER, "Flink", "rocksdb-preaggregated"),
    TALLYBIRD_LATENCY("Tallybird, store client", Role.OURS, "Online", "latency"),
    FLINK_LATENCY("Flink, committed output", Role.PEER, "Flink", "latency"),
    STORM_EMPTY("Empty Storm topology", Role.PEER, "Storm", "empty"),
    TALLYBIRD_TEN_MAPS("Tallybird, as ten maps", Role.OURS_OTHERWISE, "Batch", "ten-maps"),
    TALLYBIRD_RESUMED("Tallybird, the second half after the first", Role.OURS_OTHERWISE, "Batch", "resumed"),
    SPARK_JOIN("Spark RDD, leftOuterJoin", Role.PEER, "Spark", "join"),
    SPARK_BROADCAST("Spark RDD, a map broadcast by hand", Role.PEER, "Spark", "broadcast"),
    TALLYBIRD_SINGLE_GET("Tallybird, a client with no multi-get", Role.OURS_OTHERWISE, "Online", "single-get"),
    TALLYBIRD_BLOCKING("Tallybird, one call at a time", Role.OURS_OTHERWISE, "Online", "blocking"),
    TALLYBIRD_WEBLOG("Tallybird", Role.OURS, "Weblog", "weblog"),
    LOOP_LIBRARY("The library's sketches in a HashMap, no engine", Role.LIMIT, "Loop", "library"),
    TALLYBIRD_KAFKA("Tallybird on Storm, RocksDB", Role.OURS, "Kafka", "rocksdb"),
    STREAMS("Kafka Streams, RocksDB", Role.ON_DISK_PEER, "Streams", "streams"),
    FLINK_KAFKA_ROCKSDB("Flink, RocksDB, pre-aggregated", Role.ON_DISK_PEER, "Flink", "kafka-rocksdb"),
    FLINK_KAFKA_HEAP("Flink, heap, pre-aggregated", Role.PEER, "Flink", "kafka-heap"),
    TALLYBIRD_REDIS("Tallybird on Storm, Redis", Role.OURS, "Kafka", "redis"),
    STORM_REDIS_PIPELINED("Storm, increments summed and pipelined", Role.PEER, "Storm", "redis-pipelined"),
    STORM_REDIS_SINGLE("Storm, a round trip per increment", Role.PEER, "Storm", "redis-single"),
    TALLYBIRD_GET("Tallybird, versioned and Redis", Role.OURS, "Reads", "get"),
    LOOP_GET("Jedis GET", Role.LIMIT, "Loop", "get");

    /** Peers compete for repeated runs only with others of the same role. */
    enum Role {
        OURS,
        /** The same job written or run in another way. */
        OURS_OTHERWISE,
        PEER,
        ON_DISK_PEER,
        LIMIT
    }

    final String title;
    final Role role;
    final String variant;
    private final String engine;

    Contender(String title, Role role, String engine, String variant) {
        this.title = title;
        this.role = role;
        this.engine = engine;
        this.variant = variant;
    }

    String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Whether a name is this contender's id, or the start of it up to a hyphen. */
    boolean answersTo(String name) {
        return (id() + "-").startsWith(name + "-");
    }

    String module() {
        return engine.toLowerCase(Locale.ROOT);
    }

    boolean isTallybird() {
        return role == Role.OURS || role == Role.OURS_OTHERWISE;
    }

    /** Whether an untimed process fills this contender's stores first. */
    boolean needsHistory() {
        return this == TALLYBIRD_RESUMED || this == TALLYBIRD_GET;
    }

    /** Whether the result is a store, and not yet rows. */
    boolean needsExport() {
        return isTallybird() && this != TALLYBIRD_GET;
    }

    Accuracy accuracy() {
        return isTallybird() ? Accuracy.TALLYBIRD : role == Role.LIMIT ? Accuracy.LIBRARY : Accuracy.SPARK;
    }

    String folder() {
        return isTallybird() ? "tallybird/" + module() : module();
    }

    String mainClass(String suffix) {
        return "dev.tallybird.bench." + module() + "." + engine + suffix;
    }
}
