package dev.tallybird.servers.kafka;

import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ThreadLocalRandom;

/** A broker's settings and certificate, in its directory. */
record BrokerFiles(Path directory, int plainPort, int securePort, int controllerPort) {
    static final String HOST = "127.0.0.1";
    static final String USER = "tester";

    static BrokerFiles withFreePorts(Path directory) throws IOException {
        var ports = new ArrayList<Integer>();
        while (ports.size() < 3) {
            // Below the range of outgoing connections, one of which could otherwise take a port while the broker is
            // down.
            int port = ThreadLocalRandom.current().nextInt(15_000, 32_000);
            if (!ports.contains(port) && isFree(port)) {
                ports.add(port);
            }
        }
        return new BrokerFiles(directory, ports.get(0), ports.get(1), ports.get(2));
    }

    static String login(String password) {
        return "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"" + USER + "\" password=\""
                + password + "\";";
    }

    Path settings() {
        return directory.resolve("server.properties");
    }

    Path data() {
        return directory.resolve("data");
    }

    Path keyStore() {
        return directory.resolve("broker.p12");
    }

    Path log() {
        return directory.resolve("broker.log");
    }

    void write(String password, Map<String, String> overrides) throws IOException, InterruptedException {
        makeCertificate(password);
        String listeners = "PLAINTEXT://" + HOST + ":" + plainPort + ",SASL_SSL://" + HOST + ":" + securePort;
        var settings = new Properties();
        settings.load(new StringReader("""
                process.roles=broker,controller
                node.id=1
                controller.listener.names=CONTROLLER
                listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT
                sasl.enabled.mechanisms=PLAIN
                ssl.keystore.type=PKCS12
                auto.create.topics.enable=false
                offsets.topic.replication.factor=1
                offsets.topic.num.partitions=1
                transaction.state.log.replication.factor=1
                transaction.state.log.min.isr=1
                transaction.state.log.num.partitions=1
                group.initial.rebalance.delay.ms=0
                broker.heartbeat.interval.ms=250
                broker.session.timeout.ms=4000
                # Tests date their records as they like, and remove them by hand.
                log.retention.ms=-1
                log.cleaner.backoff.ms=100
                log.cleaner.dedupe.buffer.size=4194304
                """));
        settings.setProperty("log.dirs", data().toString());
        settings.setProperty("listeners", listeners + ",CONTROLLER://" + HOST + ":" + controllerPort);
        settings.setProperty("advertised.listeners", listeners);
        settings.setProperty("controller.quorum.voters", "1@" + HOST + ":" + controllerPort);
        settings.setProperty("ssl.keystore.location", keyStore().toString());
        settings.setProperty("ssl.keystore.password", password);
        settings.setProperty(
                "listener.name.sasl_ssl.plain.sasl.jaas.config",
                "org.apache.kafka.common.security.plain.PlainLoginModule required user_" + USER + "=\"" + password
                        + "\";");
        settings.putAll(overrides);
        try (OutputStream out = Files.newOutputStream(settings())) {
            settings.store(out, null);
        }
    }

    static String tool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    private void makeCertificate(String password) throws IOException, InterruptedException {
        var command =
                new ArrayList<>(List.of(tool("keytool"), "-keystore", keyStore().toString(), "-storepass", password));
        command.addAll(List.of(("-genkeypair -keyalg EC -dname CN=localhost -ext san=ip:" + HOST).split(" ", -1)));
        Process keytool = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log().toFile())
                .start();
        if (keytool.waitFor() != 0) {
            throw new IOException("keytool failed: " + Files.readString(log()));
        }
    }

    private static boolean isFree(int port) throws IOException {
        try (var unused = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return true;
        } catch (BindException e) {
            return false;
        }
    }
}
