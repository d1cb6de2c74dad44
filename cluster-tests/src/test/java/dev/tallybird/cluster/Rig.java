package dev.tallybird.cluster;

import dev.tallybird.jdbc.PostgresServer;
import dev.tallybird.option.FlatMapParallelism;
import dev.tallybird.option.Options;
import dev.tallybird.option.SinkParallelism;
import dev.tallybird.option.SourceParallelism;
import dev.tallybird.redis.RedisStore;
import dev.tallybird.redis.fixture.RedisServer;
import dev.tallybird.servers.kafka.KafkaBroker;
import dev.tallybird.servers.storm.StormCluster;
import dev.tallybird.store.Store;
import dev.tallybird.storm.Deployment;
import dev.tallybird.storm.StormPlatform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The chaos run's servers, the proxies in front of them, and its job. They end with the namespace. */
final class Rig {
    static final List<String> STORES = List.of("spend", "squares", "thousands", "tickets", "sides");
    static final int WORKERS = 2;

    /** Far below the default, so that a run spends its time on faults and not on waiting. */
    static final int CHUNK_TIMEOUT_SECONDS = 6;

    private static final Set<String> IN_POSTGRES = Set.of("squares", "tickets");
    private static final int SHARDS = 4;

    final KafkaBroker broker;
    final RedisServer redis;
    final PostgresServer postgres;
    final StormCluster storm;
    final Proxy brokerProxy;
    final Proxy redisProxy;
    final Proxy postgresProxy;
    Deployment deployment;

    private final Path jar;
    private int summers;

    Rig(Workspace workspace) throws IOException, InterruptedException {
        broker = KafkaBroker.start();
        brokerProxy = new Proxy(Integer.parseInt(broker.bootstrapServers().split(":", -1)[1]), Commits::kafka);
        advertiseProxy();
        broker.createTopic(PurchaseGraphs.PURCHASES, Load.PARTITIONS, Map.of());
        broker.createTopic(PurchaseGraphs.RECEIPTS, 1, Map.of());

        // What a job whose stages span servers needs of each. PostgreSQL's defaults are enough.
        redis = RedisServer.start(Workspace.scratch("redis"), "appendonly yes", "appendfsync always");
        redisProxy = new Proxy(redis.port(), Commits::redis);
        postgres = PostgresServer.start();
        postgresProxy = new Proxy(postgres.port(), Commits::postgres);

        // Nimbus soon gives up on a machine that is silent, and holds nothing against one that comes back.
        storm = StormCluster.start(
                workspace.directory().resolve("storm"),
                Map.of(),
                "nimbus.task.timeout.secs: 14",
                "nimbus.task.launch.secs: 20",
                "storm.zookeeper.session.timeout: 8000",
                "blacklist.scheduler.tolerance.count: 1000000");
        storm.addSupervisor();
        jar = Workspace.topologyJar();
    }

    String brokers() {
        return "127.0.0.1:" + brokerProxy.port();
    }

    /** A store as readers reach it, with no proxy between. */
    Store<String, Long> direct(String name) {
        return store(name, redis.port(), postgres.port());
    }

    int summers() {
        return summers;
    }

    void deploy(int spouts, int mappers, int summers) {
        this.summers = summers;
        Options options = Options.defaults(
                        new SourceParallelism(spouts), new FlatMapParallelism(mappers), new SinkParallelism(summers))
                .transformConfig(settings -> {
                    settings.put("topology.workers", WORKERS);
                    settings.put("topology.message.timeout.secs", CHUNK_TIMEOUT_SECONDS);
                    return settings;
                });
        deployment = StormPlatform.remote(storm.settings(), options)
                .plan(PurchaseGraphs.everything(
                        brokers(), name -> store(name, redisProxy.port(), postgresProxy.port())))
                .submit("chaos", jar);
    }

    private Store<String, Long> store(String name, int redisPort, int postgresPort) {
        return PurchaseGraphs.store(
                name,
                IN_POSTGRES.contains(name)
                        ? postgres.store("jdbc:postgresql://127.0.0.1:" + postgresPort + "/postgres")
                                .named(name)
                                .withShards(SHARDS)
                        : RedisStore.at("redis://127.0.0.1:" + redisPort)
                                .named(name)
                                .withShards(SHARDS));
    }

    /** Kafka's clients go where the broker tells them to, whatever address they began with. */
    private void advertiseProxy() throws IOException, InterruptedException {
        Path settings = broker.dataDirectory().resolveSibling("server.properties");
        Files.writeString(
                settings, Files.readString(settings) + "advertised.listeners=PLAINTEXT://" + brokers() + "\n");
        broker.restart();
    }
}
