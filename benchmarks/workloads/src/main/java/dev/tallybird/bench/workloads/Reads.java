package dev.tallybird.bench.workloads;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Workload S: one thread reads the keys of the input's first lines, one call at a time. */
public final class Reads {
    /** The calls in one timed round. */
    public static final int COUNT = 20_000;

    private Reads() {}

    public static long[] keys(Path input) throws IOException {
        try (Stream<String> lines = Files.lines(input)) {
            return lines.limit(COUNT).mapToLong(line -> Step.parse(line).key()).toArray();
        }
    }

    /** Times rounds of reads, and writes what the last one found as the result. */
    public static void measure(Trial trial, LongUnaryOperator read) throws Exception {
        long[] keys = keys(trial.input());
        var totals = new long[keys.length];
        trial.repeat(trial.result(), output -> {
            for (int call = 0; call < COUNT; call++) {
                totals[call % keys.length] = read.applyAsLong(keys[call % keys.length]);
            }
        });
        try (var rows = new Rows(trial.result(), 0)) {
            IntStream.range(0, keys.length)
                    .mapToObj(i -> Rows.of(keys[i], totals[i]))
                    .distinct()
                    .forEach(rows::write);
        }
    }
}
