package dev.tallybird.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.redis.fixture.RedisCluster;
import dev.tallybird.redis.fixture.RedisServer;
import dev.tallybird.store.OnlineReader;
import dev.tallybird.target.Ledger;
import dev.tallybird.testkit.OnlineStoreContract;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.args.ClusterFailoverOption;
import redis.clients.jedis.util.JedisClusterCRC16;

/** The contract on a Cluster, and changes of its layout. */
class ClusterTest extends OnlineStoreContract {
    private static RedisCluster cluster;
    private final String name = "}{" + UUID.randomUUID();

    @BeforeAll
    static void start(@TempDir Path directory) throws IOException {
        cluster = RedisCluster.start(directory);
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }

    @Override
    protected RedisStore store(int shards) {
        return RedisStore.at(cluster.uri()).named(name).withShards(shards);
    }

    @Test
    void writersAndReadersFollowASlotToAnotherNode() throws IOException {
        RedisStore store = store(1).named("moving");
        int slot = JedisClusterCRC16.getSlot("moving:0");
        int owner = slot < 5461 ? 0 : slot < 10_922 ? 1 : 2;
        RedisServer target = cluster.nodes().get((owner + 1) % 3);
        try (Ledger ledger = store.target(TEXTS).open();
                OnlineReader reader = store.openReader(TEXTS);
                Jedis from = cluster.nodes().get(owner).connect();
                Jedis to = target.connect();
                Jedis third = cluster.nodes().get((owner + 2) % 3).connect()) {
            add(ledger, 0, cells(TEXTS, Map.of(new Slot("a", 1), "x")));
            assertThat(find(reader, "a")).containsValue("x");
            long token = ledger.token(0);
            to.clusterSetSlotImporting(slot, from.clusterMyId());
            from.clusterSetSlotMigrating(slot, to.clusterMyId());
            for (String key : from.clusterGetKeysInSlot(slot, 100)) {
                from.migrate(RedisServer.HOST, target.port(), key, 0, 30_000);
            }
            for (Jedis node : List.of(to, from, third)) {
                node.clusterSetSlotNode(slot, to.clusterMyId());
            }

            assertThat(ledger.commit(0, token, Map.of(), cells(TEXTS, Map.of(new Slot("a", 1), "y"))))
                    .isPresent();
            assertThat(find(reader, "a")).containsValue("xy");
        }
    }

    @Test
    void whatWaitedForAReplicaSurvivesAFailover(@TempDir Path directory) throws IOException {
        try (RedisCluster own = RedisCluster.start(directory)) {
            RedisServer master = own.nodes().get(0);
            RedisServer replica = own.addReplicaOf(master);
            String onMaster = IntStream.range(0, 100)
                    .mapToObj(Integer::toString)
                    .filter(candidate -> JedisClusterCRC16.getSlot(candidate + ":0") < 5461)
                    .findFirst()
                    .orElseThrow();
            RedisStore store = RedisStore.at(master.uri())
                    .withOtherNodes(RedisServer.HOST + ":" + own.nodes().get(1).port())
                    .named(onMaster)
                    .withShards(1)
                    .waitingForReplicas(1);
            try (Ledger ledger = store.target(TEXTS).open();
                    OnlineReader reader = store.openReader(TEXTS);
                    Jedis heir = replica.connect();
                    Jedis witness = own.nodes().get(1).connect()) {
                add(ledger, 0, cells(TEXTS, Map.of(new Slot("a", 1), "x")));
                ledger.sync();
                master.kill();
                heir.clusterFailover(ClusterFailoverOption.TAKEOVER);
                String id = heir.clusterMyId();
                RedisServer.await(
                        "the takeover",
                        () -> witness.clusterNodes()
                                .lines()
                                .anyMatch(line -> line.startsWith(id) && line.endsWith(" 0-5460")));

                add(ledger, 0, cells(TEXTS, Map.of(new Slot("a", 1), "y")));
                assertThat(find(reader, "a")).containsValue("xy");
            }
        }
    }
}
