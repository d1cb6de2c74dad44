package dev.tallybird.bench.workloads;

import java.nio.file.Path;
import java.util.List;

/**
 * What the harness asks of a contender's JVM.
 *
 * @param variant which of its module's implementations to run
 * @param folder an empty folder for everything that the contender writes
 * @param jobs how many times to run a batch job; the last is timed and checked
 */
public record Trial(String variant, Workload workload, Path input, Path folder, int jobs) {
    /** The parallelism of every contender. */
    public static final int CORES = 2;

    /** A step of a contender, given what it works on. */
    public interface Action<T> {
        void run(T subject) throws Exception;
    }

    /** Runs a contender, saves its measurement and exits, because engines leave threads behind. */
    public static void launch(String[] arguments, Action<Trial> contender) {
        try {
            Trial trial = parse(arguments);
            contender.run(trial);
            Stopwatch.measurement().write(trial.folder);
        } catch (Throwable failure) {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
        System.exit(0);
    }

    public static Trial parse(String[] arguments) {
        return new Trial(
                arguments[0],
                Workload.valueOf(arguments[1]),
                Path.of(arguments[2]),
                Path.of(arguments[3]),
                Integer.parseInt(arguments[4]));
    }

    public List<String> arguments() {
        return List.of(variant, workload.name(), input.toString(), folder.toString(), Integer.toString(jobs));
    }

    /** Where the harness expects the {@link Rows} of the result. */
    public Path result() {
        return folder.resolve("result");
    }

    /** The table that a join reads beside an input. */
    public static Path tableOf(Path input) {
        return input.resolveSibling(input.getFileName() + ".table");
    }

    public Path table() {
        return tableOf(input);
    }

    /** The file that a {@link LatencyProbe} appends to. */
    public Path liveInput() {
        return folder.resolve("live.txt");
    }

    /** Runs a batch job {@link #jobs} times, each into a new folder, and the last into {@code output}. */
    public void repeat(Path output, Action<Path> job) throws Exception {
        for (int number = 1; number <= jobs; number++) {
            Stopwatch.restart();
            job.run(number == jobs ? output : folder.resolve("warm-up-" + number));
            Stopwatch.committed();
        }
    }

    public IllegalArgumentException unknownVariant() {
        return new IllegalArgumentException("Unknown variant " + variant);
    }
}
