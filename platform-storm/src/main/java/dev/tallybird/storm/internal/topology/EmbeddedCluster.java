package dev.tallybird.storm.internal.topology;

import dev.tallybird.TallybirdException;
import dev.tallybird.internal.scratch.ScratchDirectory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.DaemonConfig;
import org.apache.storm.LocalCluster;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.metricstore.NoOpMetricStore;
import org.apache.storm.shade.org.apache.zookeeper.ClientCnxnSocketNetty;
import org.apache.storm.shade.org.apache.zookeeper.client.ZKClientConfig;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/** This JVM's Storm cluster, up for as long as any job holds a lease. Storm's local mode has global state, so there is only one. */
public final class EmbeddedCluster {
    private static final int SUBMIT_ATTEMPTS = 3;
    private static final Object LOCK = new Object();
    private static @Nullable EmbeddedCluster shared;

    private final ScratchDirectory scratch;
    private final LoopbackZooKeeper zooKeeper;
    private final LocalCluster cluster;
    private final List<String> supervisors = new ArrayList<>();
    private final Map<String, Integer> workersByTopology = new HashMap<>();
    private int leases;
    private int slots;

    private EmbeddedCluster() throws Exception {
        scratch = ScratchDirectory.create();
        Path directory = scratch.path();
        zooKeeper = new LoopbackZooKeeper(directory.resolve("zookeeper"));
        var configuration = new HashMap<String, Object>();
        configuration.put(Config.STORM_ZOOKEEPER_SERVERS, List.of(zooKeeper.host()));
        configuration.put(Config.STORM_ZOOKEEPER_PORT, zooKeeper.port());
        configuration.put(Config.STORM_LOCAL_HOSTNAME, "localhost");
        configuration.put(Config.STORM_LOCAL_DIR, directory.resolve("local").toString());
        configuration.put(DaemonConfig.STORM_METRIC_STORE_CLASS, NoOpMetricStore.class.getName());
        configuration.put(DaemonConfig.STORM_DAEMON_METRICS_REPORTER_PLUGINS, List.of());
        configuration.put(Config.SUPERVISOR_WORKER_SHUTDOWN_SLEEP_SECS, 1);
        // With several, an older assignment can overtake a newer one, which then waits for a poll ten seconds later.
        configuration.put(DaemonConfig.NIMBUS_ASSIGNMENTS_SERVICE_THREADS, 1);
        cluster = new LocalCluster.Builder()
                .withSupervisors(0)
                .withDaemonConf(configuration)
                .build();
    }

    /**
     * Takes three seconds off a cluster's life: Storm closes some thirty ZooKeeper clients, and the default kind sleeps each time.
     * The choice is a system property that any other ZooKeeper would read too, so it is only for a process that we own.
     */
    public static void useQuickZooKeeperClients() {
        if (Thread.currentThread().getContextClassLoader().getResource("org/apache/zookeeper/ZooKeeper.class")
                == null) {
            System.getProperties()
                    .putIfAbsent(ZKClientConfig.ZOOKEEPER_CLIENT_CNXN_SOCKET, ClientCnxnSocketNetty.class.getName());
        }
    }

    /** Starts the cluster if it is not up. */
    public static Lease lease() {
        synchronized (LOCK) {
            try {
                if (shared == null) {
                    shared = new EmbeddedCluster();
                }
            } catch (Exception e) {
                throw failure("start", e);
            }
            shared.leases++;
            return shared.new Lease();
        }
    }

    /** A killed topology holds its slots until Nimbus removes it, and one that got too few would be moved later. */
    private void makeRoom(String name, int workers) throws Exception {
        if (!workersByTopology.isEmpty()) {
            workersByTopology
                    .keySet()
                    .retainAll(cluster.getTopologySummaries().stream()
                            .map(TopologySummary::get_name)
                            .toList());
        }
        workersByTopology.put(name, workers);
        int needed =
                workersByTopology.values().stream().mapToInt(Integer::intValue).sum();
        if (slots < needed) {
            supervisors.add(cluster.addSupervisor(needed - slots).getId());
            slots = needed;
        }
    }

    /** A supervisor that fetches another topology sweeps empty folders from the blob store, even one that Nimbus is about to fill. */
    private void handOver(String name, Map<String, Object> configuration, StormTopology topology) throws Exception {
        for (int attempt = 1; ; attempt++) {
            try {
                cluster.submitTopology(name, configuration, topology);
                return;
            } catch (RuntimeException e) {
                if (attempt == SUBMIT_ATTEMPTS || !Utils.exceptionCauseIsInstanceOf(IOException.class, e)) {
                    throw e;
                }
            }
        }
    }

    private void shutDown() throws Exception {
        try (scratch;
                zooKeeper) {
            // Left to the cluster, each supervisor would first sleep through the grace period of its workers.
            supervisors.forEach(cluster::killSupervisor);
            cluster.close();
        }
    }

    private static TallybirdException failure(String action, Exception cause) {
        if (cause instanceof InterruptedException) {
            Thread.currentThread().interrupt();
        }
        return new TallybirdException("the embedded Storm cluster could not " + action + ": " + cause, cause);
    }

    /** The right to run one topology, which is killed when the lease is closed. */
    public final class Lease implements AutoCloseable {
        private @Nullable String topologyName;
        private @Nullable WorkerStarts starts;

        private Lease() {}

        public void submit(String name, Map<String, Object> configuration, StormTopology topology) {
            synchronized (LOCK) {
                int workers = ((Number) configuration.getOrDefault(Config.TOPOLOGY_WORKERS, 1)).intValue();
                try {
                    makeRoom(name, workers);
                    WorkerStarts expected = WorkerStarts.expect(name, workers);
                    handOver(name, configuration, topology);
                    topologyName = name;
                    starts = expected;
                } catch (Exception e) {
                    throw failure("take the topology", e);
                }
            }
        }

        @Override
        public void close() {
            if (starts != null) {
                starts.await();
            }
            synchronized (LOCK) {
                try {
                    if (--leases == 0) {
                        shared = null;
                        shutDown();
                    } else if (topologyName != null) {
                        var atOnce = new KillOptions();
                        atOnce.set_wait_secs(0);
                        cluster.killTopologyWithOpts(topologyName, atOnce);
                    }
                } catch (Exception e) {
                    throw failure("stop", e);
                }
            }
        }
    }
}
