package dev.tallybird.examples;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.cli.Main;
import dev.tallybird.redis.fixture.RedisServer;
import dev.tallybird.servers.storm.LoopbackNamespace;
import dev.tallybird.servers.storm.StormCluster;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.storm.utils.NimbusClient;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** One job's life on a real cluster, through the launcher alone. */
class ClusterLauncherTest {
    private static final String PASSWORD = "correct-horse";

    @Test
    @Timeout(400)
    void submitsSkipsFailsStopsAndRedeploys() throws Exception {
        LoopbackNamespace.obstacle().ifPresent(Assumptions::abort);

        var lines = new ArrayList<String>();
        int status = LoopbackNamespace.run(Story.class, List.of(), lines::add);
        assertThat(status).as(String.join("\n", lines)).isZero();
    }

    static final class Story {
        public static void main(String[] arguments) throws Exception {
            Path directory = Files.createTempDirectory("story");
            try (RedisServer redis = RedisServer.start(
                            Files.createDirectory(directory.resolve("redis")), "requirepass " + PASSWORD);
                    StormCluster cluster = StormCluster.start(directory.resolve("storm"), Map.of())) {
                tell(directory, cluster, "redis://:" + PASSWORD + "@" + RedisServer.HOST + ":" + redis.port());
            }
        }

        private static void tell(Path directory, StormCluster cluster, String online) throws Exception {
            var launcher = new Launcher(directory);
            String good = "shop,amount\n" + "north,1\nsouth,2\n".repeat(1_000);
            Path sales = Files.writeString(directory.resolve("sales.csv"), good + "north,lots\nsouth,5\n");
            String job = "aggregate --key shop --sum amount --input " + sales + " --data " + directory.resolve("data")
                    + " --online " + online;
            String there = job + " --nimbus " + cluster.nimbus();

            launcher.run("run " + there + " --platform storm --conf topology.workers=2 --conf topology.hook.password="
                            + PASSWORD)
                    .rows();
            launcher.run("run " + there + " --platform storm")
                    .assertFailed(1, "already has a topology named 'aggregate'");

            String command = "'tallybird skip aggregate ";
            await(() -> shownBy(cluster).contains(command));
            String shown = shownBy(cluster);
            assertThat(shown).contains("sales.csv:2002", "topology.workers");
            String id =
                    shown.substring(shown.indexOf(command) + command.length()).substring(0, 8);
            assertThat(launcher.run("skip " + job).rows())
                    .singleElement()
                    .asString()
                    .startsWith(id);
            launcher.run("skip " + job, id).rows();
            List<String> rows = List.of("north\t1000\t1000", "south\t1001\t2005");
            await(() -> launcher.run("dump " + job).rows().equals(rows));

            List<ProcessHandle> workers = cluster.workers();
            String whole = Files.readString(sales);
            Files.writeString(sales, good);
            await(() -> shownBy(cluster).contains("are lost"));
            launcher.run("stop " + there).assertFailed(1, "the task has stopped", "sales.csv", "are lost");
            assertThat(cluster.workers()).hasSize(2).isEqualTo(workers);
            assertThat(shownBy(cluster)).contains("are lost").doesNotContain(PASSWORD);
            launcher.run("stop " + there + " --now").rows();

            Files.writeString(sales, whole + "east,7\n");
            Path jar = directory.resolve("job.jar");
            launcher.run("jar aggregate --output", jar).rows();
            cluster.jar(
                    jar,
                    Main.class.getName(),
                    ("run " + job + " --platform storm --set SinkParallelism=5 --set FlatMapParallelism=3")
                            .split(" ", -1));
            Files.writeString(sales, "north,10\nsouth,4", APPEND);
            List<String> wholeLines = List.of("east\t1\t7", "north\t1001\t1010", "south\t1001\t2005");
            await(() -> launcher.run("dump " + job).rows().equals(wholeLines));
            launcher.run("stop " + there).rows();
            assertThat(launcher.run("dump " + job).rows())
                    .as("without the unfinished line")
                    .isEqualTo(wholeLines);
            launcher.run("stop " + there).assertFailed(1, "no running topology named 'aggregate'");

            assertThat(launcher.run("explain " + job + " --platform storm").out())
                    .contains("Redis")
                    .doesNotContain(PASSWORD);
            try (Stream<Path> files = Files.walk(directory)) {
                assertThat(files.filter(file -> file.toString().matches(".*\\.(log|err|out)")
                                && !file.startsWith(directory.resolve("redis"))))
                        .isNotEmpty()
                        .allSatisfy(log -> assertThat(log).content().doesNotContain(PASSWORD));
            }
        }

        private static void await(Callable<Boolean> condition) throws Exception {
            while (!condition.call()) {
                Thread.sleep(200);
            }
        }

        /** The topology's settings and errors, as anyone who can reach Nimbus sees them. */
        private static String shownBy(StormCluster cluster) throws Exception {
            try (NimbusClient nimbus =
                    NimbusClient.Builder.withConf(cluster.settings()).build()) {
                var topology = nimbus.getClient().getTopologyInfoByName("aggregate");
                return nimbus.getClient().getTopologyConf(topology.get_id()) + topology.get_errors();
            }
        }
    }
}
