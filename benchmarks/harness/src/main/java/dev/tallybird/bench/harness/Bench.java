package dev.tallybird.bench.harness;

import dev.tallybird.bench.workloads.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line: runs the chosen contenders in interleaved rounds, then writes the report. */
@Command(
        name = "bin/bench",
        sortOptions = false,
        description = "Runs Tallybird and its peers in fresh JVMs, and checks every result against a plain loop.")
public final class Bench implements Callable<Integer> {
    @Option(
            names = "--suite",
            split = ",",
            paramLabel = "NAME",
            description =
                    "batch, small, online, startup, warm, latency, scale, operators, lookup, weblog, sketches, collections, kafka, redis or reads. Default: all.")
    private List<Suite> suites = List.of(Suite.values());

    @Option(names = "--workload", split = ",", paramLabel = "LETTER", description = "A to S. Default: all.")
    private List<Workload> workloads = List.of(Workload.values());

    @Option(
            names = "--contender",
            split = ",",
            paramLabel = "NAME",
            description = "An id such as spark-rdd, or its start, such as spark. Default: all.")
    private List<String> contenders = List.of();

    @Option(
            names = "--runs",
            paramLabel = "N",
            description =
                    "Runs of Tallybird and the closest peers. Default: 3; for small, latency and scale, 1. With 0, only writes the report.")
    private @Nullable Integer runs;

    @Option(
            names = "--scale",
            paramLabel = "X",
            description = "Multiplies the input sizes; 0 gives 100 lines. Default: 1.")
    private double scale = 1;

    @Option(
            names = "--minutes",
            paramLabel = "N",
            description = "Start no repeat after this long; first runs always finish. Default: 25.")
    private double minutes = 25;

    @Option(
            names = "--output",
            paramLabel = "FOLDER",
            description =
                    "Where results go. Runs that it already holds are not repeated. Default: a new folder under benchmarks/target/results.")
    private @Nullable Path output;

    @Option(
            names = "--jvm-option",
            paramLabel = "FLAG",
            description = "One more flag for each timed JVM, such as a profiler's.")
    private List<String> jvmOptions = List.of();

    @Option(names = "--help", usageHelp = true, description = "Shows this help.")
    boolean help;

    private final Path home =
            Path.of(System.getProperty("bench.home", "benchmarks")).toAbsolutePath();
    private final List<String> failures = new ArrayList<>();

    private Bench() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<List<Run>> races = races();
        if (races.isEmpty()
                || !contenders.stream()
                        .allMatch(name -> Stream.of(Contender.values()).anyMatch(known -> known.answersTo(name)))) {
            System.err.println("No such run. The contenders are "
                    + Stream.of(Contender.values()).map(Contender::id).toList());
            return CommandLine.ExitCode.USAGE;
        }
        String now = DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss").format(LocalDateTime.now(ZoneOffset.UTC));
        Path folder = Files.createDirectories(Objects.requireNonNullElse(output, home.resolve("target/results/" + now)))
                .toAbsolutePath();
        var results = new Results(folder.resolve("results.tsv"));
        try (var servers = new Servers()) {
            runRounds(races, new Launcher(home, folder, jvmOptions, servers), results);
        }
        Path report = Report.write(results, folder);
        System.out.println("\n" + Files.readString(report) + "\nSaved as " + report);
        failures.forEach(System.err::println);
        return failures.isEmpty() ? 0 : 1;
    }

    /** The chosen runs, grouped by suite and workload. */
    private List<List<Run>> races() {
        return suites.stream()
                .flatMap(suite -> workloads.stream()
                        .map(workload -> Plan.runs(suite, workload, scale).stream()
                                .filter(run -> contenders.isEmpty()
                                        || contenders.stream().anyMatch(run.contender()::answersTo))
                                .toList()))
                .filter(race -> !race.isEmpty())
                .toList();
    }

    private void runRounds(List<List<Run>> races, Launcher launcher, Results results)
            throws IOException, InterruptedException {
        long start = System.nanoTime();
        int rounds = suites.stream().mapToInt(this::rounds).max().orElse(0);
        for (int round = 1; round <= rounds; round++) {
            for (List<Run> race : races) {
                if (round > 1 && (System.nanoTime() - start) / 60e9 > minutes) {
                    return;
                }
                for (Run run : race) {
                    if (round <= rounds(run.suite())
                            && results.count(run.entry()) < round
                            && (round == 1 || results.deservesRepeat(run.entry()))) {
                        attempt(run, launcher, results);
                    }
                }
            }
        }
    }

    private int rounds(Suite suite) {
        return Objects.requireNonNullElse(runs, suite.defaultRuns);
    }

    private void attempt(Run run, Launcher launcher, Results results) throws IOException, InterruptedException {
        System.out.printf("%-55s", run.name());
        try {
            Result result = launcher.run(run);
            results.add(result);
            System.out.printf(
                    Locale.ROOT, "process %6.2f s, job %6.2f s%n", result.processSeconds(), result.jobSeconds());
        } catch (Launcher.Failure failure) {
            System.out.println("FAILED");
            failures.add(run.name() + " failed: " + failure.getMessage());
        }
    }
}
