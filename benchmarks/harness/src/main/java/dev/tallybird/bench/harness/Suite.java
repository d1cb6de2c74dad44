package dev.tallybird.bench.harness;

import dev.tallybird.bench.workloads.Reads;
import java.util.Locale;

/** A question that the benchmark answers, with the figure that answers it. */
enum Suite {
    BATCH("Batch", "Seconds for the whole process, result on disk", 3),
    SMALL("Batch on small inputs", "Seconds for the whole process, on a hundredth of the input", 1),
    ONLINE("Online", "Million events a second, from the first event to the last commit", 3),
    STARTUP("Start-up", "Seconds for the whole process, on 100 lines", 3),
    WARM("Batch in a warm JVM", "Seconds for the third job in one JVM", 3),
    LATENCY("Event to readable", "Milliseconds at the 99th percentile, with the events spread over 15 s", 1),
    SCALE("Scale", "Seconds for the whole process, with a 512 MB heap", 1),
    OPERATORS("Chains and joins in batch", "Seconds for the whole process, result on disk", 3),
    LOOKUP("Online join", "Thousand events a second, from the first event to the last commit", 3),
    WEBLOG("The weblog job", "Seconds for the whole process, result on disk", 3),
    SKETCHES("Sketches through a job", "Seconds for the third job in one JVM", 3),
    COLLECTIONS("Sums of collections", "Seconds for the third job in one JVM", 3),
    KAFKA("Kafka to a durable store", "Million events a second, from the first event to the last commit", 3),
    REDIS("Kafka to Redis", "Thousand events a second, from the first event to the last commit", 3),
    READS("Point reads", "Microseconds for a read, in the third round in one JVM", 3);

    final String title;
    final String unit;
    final int defaultRuns;

    Suite(String title, String unit, int defaultRuns) {
        this.title = title;
        this.unit = unit;
        this.defaultRuns = defaultRuns;
    }

    String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    double figure(Result result) {
        return switch (this) {
            case BATCH, SMALL, STARTUP, SCALE, OPERATORS, WEBLOG -> result.processSeconds();
            case WARM, SKETCHES, COLLECTIONS -> result.jobSeconds();
            case ONLINE, KAFKA -> result.entry().events() / result.jobSeconds() / 1e6;
            case READS -> result.jobSeconds() / Reads.COUNT * 1e6;
            case LOOKUP, REDIS -> result.entry().events() / result.jobSeconds() / 1e3;
            case LATENCY -> result.p99Millis();
        };
    }

    /** Turns a figure into one for which less is better. */
    double cost(double figure) {
        return this == ONLINE || this == LOOKUP || readsKafka() ? 1 / figure : figure;
    }

    boolean isWarm() {
        return this == WARM || this == SKETCHES || this == COLLECTIONS || this == READS;
    }

    boolean readsKafka() {
        return this == KAFKA || this == REDIS;
    }

    boolean usesRedis() {
        return this == REDIS || this == READS;
    }

    /** Whether a contender is compared with itself on a tenth of the input. */
    boolean measuresGrowth() {
        return this == SCALE || this == COLLECTIONS;
    }
}
