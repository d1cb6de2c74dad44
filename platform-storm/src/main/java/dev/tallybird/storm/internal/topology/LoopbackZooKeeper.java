package dev.tallybird.storm.internal.topology;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.apache.storm.shade.org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.storm.shade.org.apache.zookeeper.server.ZooKeeperServer;

/** The ZooKeeper of an embedded cluster. Storm's own would listen on every interface. */
final class LoopbackZooKeeper implements Closeable {
    private static final int TICK_MILLIS = 30_000;
    private static final int UNLIMITED_CONNECTIONS = 0;

    private final ServerCnxnFactory connections;

    LoopbackZooKeeper(Path directory) throws IOException, InterruptedException {
        connections = ServerCnxnFactory.createFactory(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), UNLIMITED_CONNECTIONS);
        connections.startup(new ZooKeeperServer(directory.toFile(), directory.toFile(), TICK_MILLIS));
    }

    String host() {
        return InetAddress.getLoopbackAddress().getHostAddress();
    }

    int port() {
        return connections.getLocalPort();
    }

    @Override
    public void close() {
        connections.shutdown();
    }
}
