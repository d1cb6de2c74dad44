package dev.tallybird.bench.workloads;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/**
 * Measures the time from appending an event to reading its effect. Every tick appends the word {@link #MARKER} and
 * some lines of workload A, so a readable count of n for the marker means that tick n has arrived.
 */
public final class LatencyProbe {
    /** Generated words are in lower case, so none is the marker. */
    public static final String MARKER = "MARKER";

    public static final int TICK_MILLIS = 10;
    public static final int LINES_PER_TICK = 100;

    private static final long PATIENCE_NANOS = TimeUnit.MINUTES.toNanos(2);

    private final Path file;
    private final List<byte[]> ticks = new ArrayList<>();

    /** Creates the trial's live input, holding the first tick. */
    public LatencyProbe(Trial trial) throws IOException {
        List<String> lines = Files.readAllLines(trial.input());
        for (int from = 0; from < lines.size(); from += LINES_PER_TICK) {
            List<String> tick = lines.subList(from, Math.min(from + LINES_PER_TICK, lines.size()));
            ticks.add((MARKER + '\n' + String.join("\n", tick) + '\n').getBytes(UTF_8));
        }
        file = Files.write(trial.liveInput(), ticks.get(0));
    }

    /** How long the live input will be in the end. */
    public long finalLength() {
        return ticks.stream().mapToLong(tick -> tick.length).sum();
    }

    /** Appends the other ticks once the first is readable, and returns when all are. The first third are warm-up. */
    public void measure(Callable<Long> markerCount) throws Exception {
        long[] readable = new long[ticks.size()];
        poll(markerCount, readable, 0, 1);
        var appender = new FutureTask<>(this::append);
        new Thread(appender, "appender").start();
        poll(markerCount, readable, 1, ticks.size());
        long[] appended = appender.get();
        double[] millis = IntStream.range(Math.max(1, ticks.size() / 3), ticks.size())
                .mapToDouble(tick -> (readable[tick] - appended[tick]) / 1e6)
                .sorted()
                .toArray();
        Stopwatch.latency(millis[millis.length / 2], millis[millis.length * 99 / 100]);
    }

    private long[] append() throws IOException, InterruptedException {
        long[] due = new long[ticks.size()];
        long start = System.nanoTime();
        try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.APPEND)) {
            for (int tick = 1; tick < due.length; tick++) {
                // Latency counts from the schedule, so that a pause of the whole JVM is not hidden.
                due[tick] = start + tick * TimeUnit.MILLISECONDS.toNanos(TICK_MILLIS);
                TimeUnit.NANOSECONDS.sleep(due[tick] - System.nanoTime());
                out.write(ticks.get(tick));
            }
        }
        return due;
    }

    private static void poll(Callable<Long> markerCount, long[] readable, int from, int to) throws Exception {
        long deadline = System.nanoTime() + PATIENCE_NANOS;
        for (int seen = from; seen < to; Thread.sleep(2)) {
            int count = Math.toIntExact(markerCount.call());
            long now = System.nanoTime();
            if (count > seen) {
                Arrays.fill(readable, seen, count, now);
                seen = count;
                deadline = now + PATIENCE_NANOS;
            } else if (now > deadline) {
                throw new IllegalStateException("Tick " + seen + " never became readable");
            }
        }
    }
}
