package dev.tallybird.bench.storm;

import dev.tallybird.bench.workloads.Stopwatch;
import dev.tallybird.bench.workloads.Trial;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.shade.org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.storm.shade.org.apache.zookeeper.server.ZooKeeperServer;

/** Runs the variants {@code acking}, {@code trident}, {@code redis-pipelined}, {@code redis-single} and {@code empty} on an embedded cluster. */
public final class StormMain {
    private StormMain() {}

    public static void main(String[] arguments) {
        Trial.launch(arguments, trial -> {
            switch (trial.variant()) {
                case "acking" ->
                    run(trial, AckingTopology.build(trial), AckingTopology.configuration(trial.workload()));
                case "trident" -> run(trial, TridentSums.build(trial), TridentSums.configuration());
                case "redis-pipelined" ->
                    run(
                            trial,
                            RedisTopology.build(trial.workload(), RedisTopology.BATCH),
                            RedisTopology.configuration());
                case "redis-single" ->
                    run(trial, RedisTopology.build(trial.workload(), 1), RedisTopology.configuration());
                case "empty" -> run(trial, EmptyTopology.build(), new Config());
                default -> throw trial.unknownVariant();
            }
        });
    }

    private static void run(Trial trial, StormTopology topology, Config configuration) throws Exception {
        ServerCnxnFactory zooKeeper = startZooKeeper(trial.folder().resolve("zookeeper"));
        LocalCluster cluster = new LocalCluster.Builder()
                .withSupervisors(1)
                .withPortsPerSupervisor(1)
                .withDaemonConf(Map.of(
                        "storm.zookeeper.servers",
                        List.of("127.0.0.1"),
                        "storm.zookeeper.port",
                        zooKeeper.getLocalPort(),
                        "storm.local.hostname",
                        "localhost",
                        "supervisor.worker.shutdown.sleep.secs",
                        1,
                        "supervisor.monitor.frequency.secs",
                        1,
                        "storm.metricstore.class",
                        "org.apache.storm.metricstore.NoOpMetricStore"))
                .build();
        configuration.setNumWorkers(1);
        configuration.setNumAckers(1);
        configuration.setStatsSampleRate(0.0001);
        configuration.put(Config.TOPOLOGY_DISABLE_LOADAWARE_MESSAGING, true);
        cluster.submitTopology("benchmark", configuration, topology);
        Outcome.await();
        Stopwatch.export(() -> Outcome.export(trial.result()));
        var immediately = new KillOptions();
        immediately.set_wait_secs(0);
        cluster.killTopologyWithOpts("benchmark", immediately);
        cluster.close();
        zooKeeper.shutdown();
    }

    /** The cluster's own ZooKeeper would listen on every interface. */
    private static ServerCnxnFactory startZooKeeper(Path folder) throws IOException, InterruptedException {
        var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        ServerCnxnFactory factory = ServerCnxnFactory.createFactory(address, 0);
        factory.startup(new ZooKeeperServer(folder.toFile(), folder.toFile(), 2000));
        return factory;
    }
}
