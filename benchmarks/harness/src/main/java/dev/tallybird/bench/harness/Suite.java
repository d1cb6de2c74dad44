package dev.tallybird.bench.harness;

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
    LOOKUP("Online join", "Thousand events a second, from the first event to the last commit", 3);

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
            case BATCH, SMALL, STARTUP, SCALE, OPERATORS -> result.processSeconds();
            case WARM -> result.jobSeconds();
            case ONLINE -> result.entry().events() / result.jobSeconds() / 1e6;
            case LOOKUP -> result.entry().events() / result.jobSeconds() / 1e3;
            case LATENCY -> result.p99Millis();
        };
    }

    /** Turns a figure into one for which less is better. */
    double cost(double figure) {
        return this == ONLINE || this == LOOKUP ? 1 / figure : figure;
    }
}
