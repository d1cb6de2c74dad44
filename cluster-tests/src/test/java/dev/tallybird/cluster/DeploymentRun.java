package dev.tallybird.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.cli.Main;
import dev.tallybird.redis.fixture.RedisServer;
import dev.tallybird.servers.kafka.KafkaBroker;
import dev.tallybird.servers.storm.StormCluster;
import dev.tallybird.storm.Deployment;
import dev.tallybird.storm.HaltedPartition;
import dev.tallybird.storm.StormPlatform;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.storm.generated.ExecutorSummary;
import org.apache.storm.generated.TopologyInfo;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.Utils;

/** The body of {@link DeploymentTest}. Its servers end with the namespace. */
final class DeploymentRun {
    private final Workspace workspace = Workspace.open("deployment");
    private final String password = UUID.randomUUID().toString();
    private final KafkaBroker broker = KafkaBroker.start();
    private final String redis = RedisServer.start(Workspace.scratch("redis"), "requirepass " + password)
            .uri()
            .replace("//", "//:" + password + "@");
    private final StormCluster storm = StormCluster.start(workspace.directory().resolve("storm"), Map.of());
    private final Path jar = Workspace.topologyJar();
    private final Oracle oracle = new Oracle();
    private final Load load = new Load(broker.bootstrapServers(), oracle, 1);
    private final StoreAudit spend = new StoreAudit(PurchaseJob.store(redis, "spend"), oracle);
    private final StoreAudit squares = new StoreAudit(PurchaseJob.store(redis, "squares"), oracle);
    private final List<StoreAudit> audits = List.of(spend, squares);

    private DeploymentRun() throws Exception {}

    public static void main(String[] arguments) throws Exception {
        new DeploymentRun().run();
    }

    private void run() throws Exception {
        broker.createTopic(PurchaseGraphs.PURCHASES, Load.PARTITIONS, Map.of());
        storm.jar(jar, PurchaseJob.class.getName(), broker.bootstrapServers(), redis);
        Repeater writer = load.steadily(10);
        var reader = new Repeater("reader", 100, () -> audits.forEach(Audit::look));

        Await.until("the first commit", () -> !squares.read().isEmpty());
        assertThat(storm.workers()).hasSize(2);
        requireNoPasswordInNimbus();
        assertThat(StormCluster.signal(storm.workers().get(0), "KILL")).isTrue();
        int beforeKill = oracle.purchases();
        Await.until("more load", () -> oracle.purchases() > beforeKill);
        Audit.awaitProgress(audits, writer, reader);

        stopUnderLoad();
        writer.stop();
        Deployment deployment = redeploy();
        skipBadRecord(deployment);

        deployment.drain();
        reader.stop();
        spend.requireExact();
        squares.requireExact();
        requireNoPasswordInNimbus();
        requireNoPasswordInLogs();
    }

    /** A drained stop leaves nothing in the outbox, so the second sum agrees with the first. */
    private void stopUnderLoad() throws Exception {
        launch("stop", "--nimbus", storm.nimbus());
        Await.until("the workers to end", () -> storm.workers().isEmpty());
        var expected = new TreeMap<String, Long>();
        spend.read()
                .forEach((user, spent) -> expected.merge("region " + numberOf(user) % 10, spent * spent, Long::sum));
        assertThat(squares.read()).isEqualTo(expected);
    }

    private Deployment redeploy() throws Exception {
        launch("run", "--platform", "storm", "--set", "SourceParallelism=2", "--set", "SinkParallelism=3");
        Await.until("the new tasks", () -> !components().isEmpty());
        assertThat(components()).filteredOn("spout-1"::equals).hasSize(2);
        assertThat(components()).filteredOn("summer-1"::equals).hasSize(3);
        return StormPlatform.remote(storm.settings(), PurchaseJob.OPTIONS)
                .plan(PurchaseJob.graph(broker.bootstrapServers(), redis))
                .attach(PurchaseJob.NAME);
    }

    private void skipBadRecord(Deployment deployment) throws Exception {
        load.sendText(0, "no purchase");
        load.send(3_000);
        load.flush();
        Map<String, Long> produced = oracle.totals("spend");
        Await.until("the other partitions", () -> unhalted(spend.read()).equals(unhalted(produced)));
        Await.until("the halt", () -> !deployment.halts().isEmpty());

        assertThat(deployment.halts()).hasSize(1);
        HaltedPartition halt = deployment.halts().get(0);
        assertThat(halt.reason()).contains("purchases-0@", "NumberFormatException");
        assertThatThrownBy(deployment::drain).hasMessageContaining("purchases-0@");
        assertThat(spend.read()).isNotEqualTo(produced);

        launch("skip", halt.id());
        Await.until("the halt to end", () -> deployment.halts().isEmpty());
    }

    private void requireNoPasswordInNimbus() throws Exception {
        try (NimbusClient nimbus = nimbus()) {
            TopologyInfo info = nimbus.getClient().getTopologyInfoByName(PurchaseJob.NAME);
            assertThat(nimbus.getClient().getTopologyConf(info.get_id()))
                    .contains("topology.workers")
                    .doesNotContain(password);
            assertThat(info.toString()).doesNotContain(password);
        }
    }

    private void requireNoPasswordInLogs() throws Exception {
        try (Stream<Path> files = Files.walk(workspace.directory())) {
            List<Path> logs = files.filter(file ->
                            file.startsWith(storm.logs()) || file.toString().endsWith(".log"))
                    .filter(Files::isRegularFile)
                    .toList();
            assertThat(logs)
                    .map(log -> log.getFileName().toString())
                    .contains("nimbus.log", "worker.log", "client-1.log");
            for (Path log : logs) {
                assertThat(Files.readString(log, ISO_8859_1).contains(password))
                        .as("%s has the password", log)
                        .isFalse();
            }
        }
    }

    private void launch(String command, String... rest) throws Exception {
        var arguments = new ArrayList<>(List.of(command, PurchaseJob.class.getName()));
        arguments.addAll(List.of(rest));
        arguments.addAll(List.of("--brokers", broker.bootstrapServers(), "--redis", redis));
        storm.jar(jar, Main.class.getName(), arguments.toArray(String[]::new));
    }

    /** The component of each task. */
    private List<String> components() throws Exception {
        try (NimbusClient nimbus = nimbus()) {
            return nimbus.getClient().getTopologyInfoByName(PurchaseJob.NAME).get_executors().stream()
                    .map(ExecutorSummary::get_component_id)
                    .toList();
        }
    }

    private NimbusClient nimbus() {
        Map<String, Object> settings = Utils.readDefaultConfig();
        settings.putAll(storm.settings());
        return NimbusClient.Builder.withConf(settings).build();
    }

    private static Map<String, Long> unhalted(Map<String, Long> spent) {
        var others = new TreeMap<>(spent);
        others.keySet().removeIf(user -> Load.partitionOf(numberOf(user)) == 0);
        return others;
    }

    private static int numberOf(String user) {
        return Integer.parseInt(user.substring("user ".length()));
    }
}
