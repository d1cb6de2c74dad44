package dev.tallybird.bench.harness;

import dev.tallybird.bench.workloads.Measurement;
import dev.tallybird.bench.workloads.Rows;
import dev.tallybird.bench.workloads.Trial;
import dev.tallybird.bench.workloads.Workload;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs a contender in a fresh JVM and checks its result against the oracle. */
final class Launcher {
    static final List<String> FLAGS = List.of("-XX:+UseParallelGC", "-XX:ActiveProcessorCount=" + Trial.CORES);
    static final List<String> HEAP = List.of("-Xms4g", "-Xmx4g");

    private static final List<String> SMALL_HEAP = List.of("-Xms512m", "-Xmx512m");
    private static final List<String> SPARK_OPENS = Stream.of(
                    "java.lang",
                    "java.lang.invoke",
                    "java.lang.reflect",
                    "java.io",
                    "java.net",
                    "java.nio",
                    "java.util",
                    "java.util.concurrent",
                    "java.util.concurrent.atomic",
                    "jdk.internal.ref",
                    "sun.nio.ch",
                    "sun.nio.cs",
                    "sun.security.action",
                    "sun.util.calendar")
            .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
            .toList();
    private static final int WARM_JOBS = 3;
    private static final int PATIENCE_MINUTES = 10;

    private final Path home;
    private final Path output;
    private final List<String> extraFlags;
    private final Inputs inputs;
    private final Servers servers;

    /** A run that crashed, hung or gave a wrong answer. Its folder is kept. */
    static final class Failure extends Exception {
        Failure(String message) {
            super(message);
        }
    }

    Launcher(Path home, Path output, List<String> extraFlags, Servers servers) throws IOException {
        this.servers = servers;
        this.home = home;
        this.output = output;
        this.extraFlags = extraFlags;
        inputs = new Inputs(home.resolve("target/inputs"));
    }

    Result run(Run run) throws IOException, InterruptedException, Failure {
        Contender contender = run.contender();
        var trial = new Trial(
                contender.variant,
                run.input().workload(),
                inputs.file(run.input()),
                Files.createTempDirectory(output, run.name() + "-"),
                run.suite().isWarm() ? WARM_JOBS : 1);
        List<String> flags = new ArrayList<>(run.suite() == Suite.SCALE ? SMALL_HEAP : HEAP);
        flags.addAll(extraFlags);
        List<String> addresses = servers.prepare(run, trial);
        flags.addAll(addresses);
        List<String> untimedFlags =
                Stream.concat(HEAP.stream(), addresses.stream()).toList();
        if (contender.needsHistory()) {
            execute(contender, "History", untimedFlags, trial);
        }
        // Every contender finds its input in the page cache, whatever ran before it.
        for (Path file :
                Stream.of(trial.input(), trial.table()).filter(Files::exists).toList()) {
            try (InputStream input = Files.newInputStream(file)) {
                input.transferTo(OutputStream.nullOutputStream());
            }
        }
        double seconds = execute(contender, "Main", flags, trial);
        if (contender.needsExport()) {
            // Another process reads the store back, which also shows that the result was on disk.
            execute(contender, "Export", untimedFlags, trial);
        }
        servers.stopRedis();
        Optional<String> fault = fault(run, trial);
        if (fault.isPresent()) {
            throw new Failure(trial.result() + " holds " + fault.get());
        }
        Measurement measured = Measurement.read(trial.folder());
        delete(trial.folder());
        return new Result(
                run.entry(),
                seconds - measured.exportSeconds(),
                measured.jobSeconds(),
                measured.peakMegabytes(),
                measured.medianMillis(),
                measured.p99Millis());
    }

    private Optional<String> fault(Run run, Trial trial) throws IOException {
        if (trial.workload().isApproximate()) {
            List<String> rows = new ArrayList<>();
            Rows.forEach(trial.result(), rows::add);
            return inputs.bounds(run.input(), run.contender().accuracy()).fault(rows);
        }
        var actual = new Digest();
        Rows.forEach(trial.result(), actual::add);
        String expected = expectedDigest(run, trial);
        return actual.toString().equals(expected) ? Optional.empty() : Optional.of(actual + ", not " + expected);
    }

    private String expectedDigest(Run run, Trial trial) throws IOException {
        if (run.contender() == Contender.STORM_EMPTY) {
            return new Digest().toString();
        }
        return run.suite() == Suite.LATENCY
                ? Oracle.digest(Workload.A, trial.liveInput()).toString()
                : inputs.expectedDigest(run.input());
    }

    /** Returns the seconds from launch to exit. */
    private double execute(Contender contender, String classSuffix, List<String> flags, Trial trial)
            throws IOException, InterruptedException, Failure {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(FLAGS);
        command.addAll(flags);
        if (contender.module().equals("spark")) {
            command.addAll(SPARK_OPENS);
        }
        command.add("-Djava.io.tmpdir=" + trial.folder());
        command.add("-Dlog4j.configurationFile=" + home.resolve("log4j2.properties"));
        command.addAll(List.of("-cp", classpath(contender.folder()), contender.mainClass(classSuffix)));
        command.addAll(trial.arguments());
        Path log = trial.folder().resolve(classSuffix + ".log");
        var builder = new ProcessBuilder(command)
                .directory(trial.folder().toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
        long start = System.nanoTime();
        Process process = builder.start();
        var killer = new Thread(process::destroyForcibly);
        Runtime.getRuntime().addShutdownHook(killer);
        boolean exited = process.waitFor(PATIENCE_MINUTES, TimeUnit.MINUTES);
        double seconds = (System.nanoTime() - start) / 1e9;
        process.destroyForcibly();
        Runtime.getRuntime().removeShutdownHook(killer);
        if (!exited || process.exitValue() != 0) {
            throw new Failure((exited ? "exited with status " + process.exitValue() : "timed out") + "; see " + log);
        }
        return seconds;
    }

    private String classpath(String module) throws IOException {
        Path target = home.resolve(module).resolve("target");
        return target.resolve("classes") + File.pathSeparator + Files.readString(target.resolve("classpath.txt"));
    }

    private static void delete(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
