package dev.tallybird.bench.workloads;

/** An event of workload E: {@code key value}, where the key is long and not ASCII. */
public record Label(String key, long value) {
    public static Label parse(String line) {
        int space = line.lastIndexOf(' ');
        return new Label(line.substring(0, space), Long.parseLong(line, space + 1, line.length(), 10));
    }
}
