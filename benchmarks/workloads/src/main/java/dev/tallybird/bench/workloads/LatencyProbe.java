package dev.tallybird.bench.workloads;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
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

    /** How long the input is spread over, whatever its size. */
    public static final int SECONDS = 15;

    private static final int TICK_MILLIS = 10;
    private static final int TICKS = SECONDS * 1000 / TICK_MILLIS;
    private static final byte[] MARKER_LINE = (MARKER + '\n').getBytes(UTF_8);
    private static final long PATIENCE_NANOS = TimeUnit.MINUTES.toNanos(2);

    private final Path file;
    // Views of the mapped input, so that the contender's collector does not have to copy it.
    private final List<ByteBuffer> ticks = new ArrayList<>();

    /** Creates the trial's live input, holding the first tick. */
    public LatencyProbe(Trial trial) throws IOException {
        try (FileChannel input = FileChannel.open(trial.input())) {
            ByteBuffer lines = input.map(FileChannel.MapMode.READ_ONLY, 0, input.size());
            for (int tick = 1, from = 0; tick <= TICKS; tick++) {
                int to = Math.max(from, (int) (input.size() * tick / TICKS));
                while (to > from && lines.get(to - 1) != '\n') {
                    to++;
                }
                ticks.add(lines.slice(from, to - from));
                from = to;
            }
        }
        file = Files.createFile(trial.liveInput());
        try (FileChannel out = FileChannel.open(file, StandardOpenOption.APPEND)) {
            write(0, out);
        }
    }

    /** How long the live input will be in the end. */
    public long finalLength() {
        return ticks.stream()
                .mapToLong(tick -> MARKER_LINE.length + tick.capacity())
                .sum();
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
        try (FileChannel out = FileChannel.open(file, StandardOpenOption.APPEND)) {
            for (int tick = 1; tick < due.length; tick++) {
                // Latency counts from the schedule, so that a pause of the whole JVM is not hidden.
                due[tick] = start + tick * TimeUnit.MILLISECONDS.toNanos(TICK_MILLIS);
                TimeUnit.NANOSECONDS.sleep(due[tick] - System.nanoTime());
                write(tick, out);
            }
        }
        return due;
    }

    private void write(int tick, FileChannel out) throws IOException {
        ByteBuffer[] parts = {ByteBuffer.wrap(MARKER_LINE), ticks.get(tick).duplicate()};
        while (parts[0].hasRemaining() || parts[1].hasRemaining()) {
            out.write(parts);
        }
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
