package dev.tallybird.servers.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/**
 * A real Kafka broker in a child process, on loopback only. It has a plain listener and one with TLS and SASL, makes no topics by
 * itself, and ends when this JVM does, however that ends. Not thread-safe.
 */
public final class KafkaBroker implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final BrokerFiles files;
    private final List<String> command;
    private final String password = Uuid.randomUuid().toString();
    private final Admin admin;
    private @Nullable Process process;

    private KafkaBroker(List<String> javaOptions) throws IOException {
        this.files = BrokerFiles.withFreePorts(Files.createTempDirectory("tallybird-kafka"));
        this.command = new ArrayList<>(List.of(BrokerFiles.tool("java")));
        command.addAll(javaOptions);
        command.addAll(List.of(
                "-cp",
                classPath(),
                BrokerMain.class.getName(),
                files.settings().toString(),
                Uuid.randomUuid().toString()));
        this.admin = Admin.create(Map.of(
                "bootstrap.servers", bootstrapServers(), "reconnect.backoff.max.ms", 100, "retry.backoff.max.ms", 100));
    }

    /** Starts a broker that is small and quick to start, and returns once it answers. */
    public static KafkaBroker start() throws IOException, InterruptedException {
        return start(List.of("-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"), Map.of());
    }

    /** Starts a broker with these options for its JVM, and these settings over the fixture's. */
    public static KafkaBroker start(List<String> javaOptions, Map<String, String> settings)
            throws IOException, InterruptedException {
        var broker = new KafkaBroker(javaOptions);
        try {
            broker.files.write(broker.password, settings);
            broker.restart();
            return broker;
        } catch (IOException | InterruptedException | RuntimeException e) {
            broker.close();
            throw e;
        }
    }

    /** The plain listener's address, which stays the same over restarts. */
    public String bootstrapServers() {
        return BrokerFiles.HOST + ":" + files.plainPort();
    }

    /** The address of the listener that needs {@link #secureSettings}. */
    public String secureBootstrapServers() {
        return BrokerFiles.HOST + ":" + files.securePort();
    }

    /** The only password that the secure listener takes. */
    public String password() {
        return password;
    }

    /** Client settings that trust the broker's certificate, and log in with {@code loginPassword}. */
    public Map<String, String> secureSettings(String loginPassword) {
        return Map.of(
                "security.protocol",
                "SASL_SSL",
                "sasl.mechanism",
                "PLAIN",
                "sasl.jaas.config",
                BrokerFiles.login(loginPassword),
                "ssl.truststore.type",
                "PKCS12",
                "ssl.truststore.location",
                files.keyStore().toString(),
                "ssl.truststore.password",
                password);
    }

    /** A client that the broker closes. */
    public Admin admin() {
        return admin;
    }

    /** The broker's {@code log.dirs}, for tests that damage it while the broker is down. */
    public Path dataDirectory() {
        return files.data();
    }

    /** The running broker's process id, for signals. */
    public long pid() {
        return requireNonNull(process, "the broker is not running").pid();
    }

    /** Makes a topic, and returns once all its partitions take records. */
    public void createTopic(String name, int partitions, Map<String, String> settings)
            throws IOException, InterruptedException {
        try {
            admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1).configs(settings)))
                    .all()
                    .get();
        } catch (ExecutionException e) {
            throw new IOException("cannot make the topic " + name, e.getCause());
        }
        Map<TopicPartition, OffsetSpec> ends = IntStream.range(0, partitions)
                .boxed()
                .collect(Collectors.toMap(number -> new TopicPartition(name, number), number -> OffsetSpec.latest()));
        await(() -> admin.listOffsets(ends).all());
    }

    /** Shuts the broker down in good order. */
    public void stop() {
        end(false);
    }

    /** Ends the broker as {@code kill -9} does. */
    public void kill() {
        end(true);
    }

    /** Stops the broker if it runs, and starts it again with the same data. */
    public void restart() throws IOException, InterruptedException {
        stop();
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(files.log().toFile()))
                .start();
        await(() -> admin.listTopics(new ListTopicsOptions().timeoutMs(1_000)).names());
    }

    /** Kills the broker and deletes its data. */
    @Override
    public void close() throws IOException {
        admin.close(Duration.ZERO);
        kill();
        try (Stream<Path> paths = Files.walk(files.directory())) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }

    private void end(boolean forcibly) {
        if (process == null) {
            return;
        }
        // The process's own destroy would close the pipe too, and the broker would halt at once.
        if (forcibly) {
            process.toHandle().destroyForcibly();
        } else {
            process.toHandle().destroy();
        }
        process.onExit().join();
        process = null;
    }

    private void await(Supplier<Future<?>> request) throws IOException, InterruptedException {
        long began = System.nanoTime();
        while (true) {
            try {
                request.get().get();
                return;
            } catch (ExecutionException e) {
                if (process == null || !process.isAlive() || System.nanoTime() - began > PATIENCE.toNanos()) {
                    throw new IOException("the broker does not answer. Its log:\n" + Files.readString(files.log()), e);
                }
                Thread.sleep(20);
            }
        }
    }

    /** The build lists the broker's jars, so that they stay off the class path of whoever uses this one. */
    private static String classPath() throws IOException {
        try (InputStream jars = requireNonNull(KafkaBroker.class.getResourceAsStream("classpath.txt"))) {
            Path own = Path.of(KafkaBroker.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            return own + File.pathSeparator + new String(jars.readAllBytes(), UTF_8).strip();
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
    }
}
