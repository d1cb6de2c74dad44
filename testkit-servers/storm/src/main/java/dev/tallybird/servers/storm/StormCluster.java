package dev.tallybird.servers.storm;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * ZooKeeper, Nimbus and a supervisor with two worker slots, each a process with only Storm's jars on its class path. It starts only
 * under {@link LoopbackNamespace#run}, one at a time. Not thread-safe.
 */
public final class StormCluster implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final String WORKER = "org.apache.storm.daemon.worker.Worker";
    private static final String LOG_WRITER = "org.apache.storm.LogWriter";

    private final StormHome home;
    private final Map<String, String> environment;
    private final List<Process> daemons = new ArrayList<>();
    private final List<ProcessHandle> supervisors = new ArrayList<>();
    private int clients;

    private StormCluster(StormHome home, Map<String, String> environment) {
        this.home = home;
        this.environment = environment;
    }

    /**
     * Starts a cluster, and returns once it takes topologies.
     *
     * @param directory a new directory for its settings and logs
     * @param environment variables for the daemons, the workers and {@link #jar}
     * @param settings further lines of {@code storm.yaml}
     */
    public static StormCluster start(Path directory, Map<String, String> environment, String... settings)
            throws IOException, InterruptedException {
        LoopbackNamespace.requireInside();
        var cluster = new StormCluster(new StormHome(directory.toAbsolutePath()), environment);
        try {
            cluster.home.write(List.of(settings));
            cluster.startDaemon(
                    "zookeeper",
                    StormHome.ZOOKEEPER_PORT,
                    "org.apache.storm.shade.org.apache.zookeeper.server.ZooKeeperServerMain",
                    cluster.home.zooKeeperSettings().toString());
            cluster.startDaemon("nimbus", StormHome.NIMBUS_PORT, "org.apache.storm.daemon.nimbus.Nimbus");
            cluster.addSupervisor();
            return cluster;
        } catch (IOException | InterruptedException | RuntimeException e) {
            cluster.close();
            throw e;
        }
    }

    /** Starts one more supervisor with two slots, as if on another machine. */
    public void addSupervisor() throws IOException, InterruptedException {
        int number = supervisors.size();
        Process supervisor = startDaemon(
                "supervisor-" + number,
                StormHome.SUPERVISOR_PORT + number,
                "-Dstorm.conf.file=" + home.writeSupervisor(number),
                "org.apache.storm.daemon.supervisor.Supervisor");
        supervisors.add(supervisor.toHandle());
    }

    /** The supervisors' processes. A supervisor's workers are among its descendants. */
    public List<ProcessHandle> supervisors() {
        return List.copyOf(supervisors);
    }

    /** Nimbus's {@code HOST:PORT}. */
    public String nimbus() {
        return "localhost:" + StormHome.NIMBUS_PORT;
    }

    /** What a Storm client needs to reach the cluster. */
    public Map<String, Object> settings() {
        return Map.of("nimbus.seeds", List.of("localhost"), "nimbus.thrift.port", StormHome.NIMBUS_PORT);
    }

    /** The directory with the logs of the daemons, the workers and each call of {@link #jar}. */
    public Path logs() {
        return home.logs();
    }

    /**
     * Runs a class as {@code storm jar} does: with a worker's jars, the topology's jar and the cluster's settings.
     *
     * @return its standard output
     * @throws IOException with all that it printed, if it fails
     */
    public String jar(Path jar, String mainClass, String... arguments) throws IOException, InterruptedException {
        List<String> command = home.java("lib-worker", List.of(jar.toAbsolutePath()));
        command.addAll(List.of("-Dstorm.jar=" + jar.toAbsolutePath(), mainClass));
        command.addAll(List.of(arguments));
        Path output = logs().resolve("client-" + ++clients + ".out");
        Path log = logs().resolve("client-" + clients + ".log");
        Process client = builder(command)
                .redirectOutput(output.toFile())
                .redirectError(log.toFile())
                .start();
        if (client.waitFor() != 0) {
            throw new IOException(mainClass + " failed:\n" + Files.readString(output) + Files.readString(log));
        }
        return Files.readString(output);
    }

    /** The worker JVMs that are alive, frozen ones included, oldest first. */
    public List<ProcessHandle> workers() {
        return descendants()
                .filter(process -> {
                    List<String> arguments = commandLine(process);
                    return arguments.contains(WORKER) && !arguments.contains(LOG_WRITER);
                })
                .sorted()
                .toList();
    }

    /** Sends a signal, such as {@code STOP} or {@code CONT}, and says whether the process was there to get it. */
    public static boolean signal(ProcessHandle process, String name) throws IOException, InterruptedException {
        String kill = "kill -" + name + " " + process.pid();
        return process.isAlive()
                && new ProcessBuilder("bash", "-c", kill).start().waitFor() == 0;
    }

    /** Kills the daemons and the workers. The directory stays. */
    @Override
    public void close() {
        List<ProcessHandle> workers = descendants().toList();
        daemons.forEach(daemon -> daemon.destroyForcibly().onExit().join());
        workers.forEach(ProcessHandle::destroyForcibly);
    }

    private Stream<ProcessHandle> descendants() {
        return daemons.stream().flatMap(Process::descendants);
    }

    /** {@link ProcessHandle#info} gives up on a command this long. */
    private static List<String> commandLine(ProcessHandle process) {
        try {
            return Arrays.asList(Files.readString(Path.of("/proc/" + process.pid() + "/cmdline"))
                    .split("\0", -1));
        } catch (IOException ended) {
            return List.of();
        }
    }

    private ProcessBuilder builder(List<String> command) {
        var builder = new ProcessBuilder(command).directory(home.directory().toFile());
        builder.environment().put("JAVA_HOME", Jvm.HOME);
        builder.environment().putAll(environment);
        return builder;
    }

    private Process startDaemon(String name, int port, String... program) throws IOException, InterruptedException {
        List<String> command = home.java("lib", List.of());
        command.addAll(List.of(program));
        Path log = logs().resolve(name + ".log");
        Process daemon = builder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        daemons.add(daemon);
        long began = System.nanoTime();
        while (!listens(port)
                || (port == StormHome.NIMBUS_PORT && !Files.readString(log).contains("Accepting leadership"))) {
            if (!daemon.isAlive() || System.nanoTime() - began > PATIENCE.toNanos()) {
                throw new IOException(name + " did not start. Its log:\n" + Files.readString(log));
            }
            Thread.sleep(50);
        }
        return daemon;
    }

    private static boolean listens(int port) throws IOException {
        try (var unused = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return true;
        } catch (ConnectException e) {
            return false;
        }
    }
}
