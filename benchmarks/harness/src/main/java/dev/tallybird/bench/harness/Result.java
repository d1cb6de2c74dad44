package dev.tallybird.bench.harness;

import dev.tallybird.bench.workloads.Workload;
import java.util.Arrays;
import java.util.Locale;

/** One checked run: a line of the results file. */
record Result(
        Entry entry,
        double processSeconds,
        double jobSeconds,
        double peakMegabytes,
        double medianMillis,
        double p99Millis) {
    static final String HEADER =
            "suite\tworkload\twhole_events\tcontender\tevents\tprocess_s\tjob_s\tpeak_mb\tp50_ms\tp99_ms";

    static Result parse(String line) {
        String[] fields = line.split("\t", -1);
        var entry = new Entry(
                Suite.valueOf(fields[0]),
                Workload.valueOf(fields[1]),
                Long.parseLong(fields[2]),
                Contender.valueOf(fields[3]),
                Long.parseLong(fields[4]));
        double[] figures =
                Arrays.stream(fields).skip(5).mapToDouble(Double::parseDouble).toArray();
        return new Result(entry, figures[0], figures[1], figures[2], figures[3], figures[4]);
    }

    String line() {
        return String.format(
                Locale.ROOT,
                "%s\t%s\t%d\t%s\t%d\t%.3f\t%.4f\t%.0f\t%.1f\t%.1f",
                entry.suite(),
                entry.workload(),
                entry.wholeEvents(),
                entry.contender(),
                entry.events(),
                processSeconds,
                jobSeconds,
                peakMegabytes,
                medianMillis,
                p99Millis);
    }
}
