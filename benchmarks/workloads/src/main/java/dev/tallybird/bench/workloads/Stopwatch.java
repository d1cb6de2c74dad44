package dev.tallybird.bench.workloads;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The clock of a contender's JVM. It is static because engines run serialized copies of the functions that mark it. */
public final class Stopwatch {
    // Read without the lock once per event, so that the common case costs nothing.
    private static boolean running;
    private static long start;
    private static long stop;
    private static long exportStart;
    private static long exportStop;
    private static double peakMegabytes;
    private static double medianMillis;
    private static double p99Millis;

    private Stopwatch() {}

    /** Work that may fail. */
    public interface Work {
        void run() throws Exception;
    }

    /** Starts the clock unless it is running. Online contenders call this for every line. */
    public static void event() {
        if (!running) {
            startOnce();
        }
    }

    /** Marks results as final. When tasks finish one by one, the last call counts. */
    public static synchronized void committed() {
        stop = System.nanoTime();
    }

    /** Copies state out for checking. Neither the time nor the memory that this takes is counted. */
    public static void export(Work work) throws Exception {
        synchronized (Stopwatch.class) {
            if (exportStart == 0) {
                peakMegabytes = readPeakMegabytes();
                exportStart = System.nanoTime();
            }
        }
        work.run();
        synchronized (Stopwatch.class) {
            exportStop = System.nanoTime();
        }
    }

    static synchronized void restart() {
        start = System.nanoTime();
        running = true;
    }

    static synchronized void latency(double median, double p99) {
        medianMillis = median;
        p99Millis = p99;
    }

    static synchronized Measurement measurement() throws IOException {
        if (!running || stop == 0) {
            throw new IllegalStateException("The contender did not mark its first event and its last commit");
        }
        return new Measurement(
                (stop - start) / 1e9,
                (exportStop - exportStart) / 1e9,
                exportStart == 0 ? readPeakMegabytes() : peakMegabytes,
                medianMillis,
                p99Millis);
    }

    private static synchronized void startOnce() {
        if (!running) {
            restart();
        }
    }

    private static double readPeakMegabytes() throws IOException {
        String status = Files.readString(Path.of("/proc/self/status"));
        int start = status.indexOf("VmHWM:") + "VmHWM:".length();
        return Long.parseLong(
                        status.substring(start, status.indexOf("kB", start)).strip())
                / 1024.0;
    }
}
