package dev.tallybird.bench.workloads;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * What a contender's JVM tells the harness. A figure that does not apply is zero.
 *
 * @param jobSeconds the last batch job, or the time from the first online event to the last commit
 * @param exportSeconds time spent copying an engine's state out for checking, which does not count against it
 */
public record Measurement(
        double jobSeconds, double exportSeconds, double peakMegabytes, double medianMillis, double p99Millis) {
    private static final String FILE = "measurement.txt";

    public static Measurement read(Path folder) throws IOException {
        double[] figures = Files.readAllLines(folder.resolve(FILE)).stream()
                .mapToDouble(Double::parseDouble)
                .toArray();
        return new Measurement(figures[0], figures[1], figures[2], figures[3], figures[4]);
    }

    void write(Path folder) throws IOException {
        Files.writeString(
                folder.resolve(FILE),
                jobSeconds + "\n" + exportSeconds + "\n" + peakMegabytes + "\n" + medianMillis + "\n" + p99Millis);
    }
}
