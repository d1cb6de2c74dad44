package dev.tallybird.bench.workloads;

/** An event of workload B: {@code key value}. */
public record Amount(long key, long value) {
    public static Amount parse(String line) {
        int space = line.indexOf(' ');
        return new Amount(Long.parseLong(line, 0, space, 10), Long.parseLong(line, space + 1, line.length(), 10));
    }
}
