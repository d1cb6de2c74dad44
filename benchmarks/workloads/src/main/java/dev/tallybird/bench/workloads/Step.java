package dev.tallybird.bench.workloads;

/** An event of workload D: {@code time key value}. No two events have the same time. */
public record Step(long time, long key, long value) {
    public static Step parse(String line) {
        int first = line.indexOf(' ');
        int second = line.indexOf(' ', first + 1);
        return new Step(
                Long.parseLong(line, 0, first, 10),
                Long.parseLong(line, first + 1, second, 10),
                Long.parseLong(line, second + 1, line.length(), 10));
    }
}
