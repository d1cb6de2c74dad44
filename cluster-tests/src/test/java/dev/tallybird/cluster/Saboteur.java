package dev.tallybird.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.servers.storm.StormCluster;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Causes faults. Each one either happens or fails the run, and its cause is gone when the call returns. */
final class Saboteur {
    private final Rig rig;
    private final Random random;
    private final Repeater.Step awaitProgress;

    Saboteur(Rig rig, Random random, Repeater.Step awaitProgress) {
        this.rig = rig;
        this.random = random;
        this.awaitProgress = awaitProgress;
    }

    /** Returns what it did. */
    String cause(Fault fault) throws Exception {
        return switch (fault) {
            case WORKER_KILL -> killWorkers();
            case WORKER_PAUSE -> pauseWorker();
            case ZOMBIE_MACHINE -> makeZombies();
            case RESCALE -> rescale();
            case BROKER_RESTART ->
                random.nextInt(3) == 0
                        ? restart("SIGTERM of the broker", rig.broker::stop, rig.broker::restart)
                        : restart("kill -9 of the broker", rig.broker::kill, rig.broker::restart);
            case REDIS_RESTART -> restart("kill -9 of Redis", rig.redis::kill, rig.redis::restart);
            case POSTGRES_RESTART -> restart("kill -9 of PostgreSQL", rig.postgres::kill, rig.postgres::restart);
            case DROPPED_CONNECTIONS -> dropConnections();
            case REDIS_COMMIT_CUT -> cutCommits("Redis", rig.redisProxy);
            case POSTGRES_COMMIT_CUT -> cutCommits("PostgreSQL", rig.postgresProxy);
            case KAFKA_COMMIT_CUT -> cutCommits("Kafka", rig.brokerProxy);
        };
    }

    private String killWorkers() throws Exception {
        List<ProcessHandle> victims = random.nextInt(4) == 0 ? workers() : List.of(anyWorker());
        signal(victims, "KILL");
        return victims.size() == 1 ? "kill -9 of a worker" : "kill -9 of both workers";
    }

    /** The worker wakes with blocks and commits whose chunks have timed out and been sent again. */
    private String pauseWorker() throws Exception {
        List<ProcessHandle> victim = List.of(anyWorker());
        int seconds = Rig.CHUNK_TIMEOUT_SECONDS + 4;
        signal(victim, "STOP");
        Thread.sleep(seconds * 1_000L);
        signal(victim, "CONT");
        return "SIGSTOP of a worker for " + seconds + " s";
    }

    /** A supervisor kills a worker before it replaces it, so only a frozen machine leaves two writers for one shard. */
    private String makeZombies() throws Exception {
        ProcessHandle worker = anyWorker();
        List<ProcessHandle> supervisor = rig.storm.supervisors().stream()
                .filter(candidate -> candidate.descendants().anyMatch(worker::equals))
                .toList();
        List<ProcessHandle> zombies =
                supervisor.get(0).descendants().filter(workers()::contains).toList();
        signal(supervisor, "STOP");
        signal(zombies, "STOP");
        Thread.sleep(1_000);
        awaitProgress.run();
        signal(zombies, "CONT");
        Thread.sleep(4_000);
        signal(supervisor, "CONT");
        Await.until("the zombies to end", () -> Collections.disjoint(rig.storm.workers(), zombies));
        return "SIGSTOP of a machine with " + zombies.size() + " of the workers, woken once replaced";
    }

    private String rescale() throws Exception {
        List<ProcessHandle> old = workers();
        int spouts = random.nextInt(1, 4);
        int mappers = random.nextInt(1, 4);
        int summers = rig.summers() % 3 + 1;
        rig.deployment.kill();
        rig.deploy(spouts, mappers, summers);
        Await.until("the old workers to end", () -> Collections.disjoint(rig.storm.workers(), old));
        return "redeploy with no drain, as " + spouts + "/" + mappers + "/" + summers + " tasks";
    }

    private String restart(String what, Repeater.Step stop, Repeater.Step start) throws Exception {
        stop.run();
        Thread.sleep(random.nextInt(1_500));
        start.run();
        return what;
    }

    private String dropConnections() throws InterruptedException {
        int dropped = 0;
        for (int round = 0; round < 3; round++) {
            for (Proxy proxy : List.of(rig.redisProxy, rig.postgresProxy, rig.brokerProxy)) {
                dropped += proxy.dropAll();
                Thread.sleep(random.nextInt(200));
            }
        }
        assertThat(dropped).isPositive();
        return dropped + " connections dropped";
    }

    private String cutCommits(String server, Proxy proxy) throws Exception {
        var cuts = new ArrayList<>(List.of(Proxy.Cut.values()));
        Collections.shuffle(cuts, random);
        for (Proxy.Cut cut : cuts) {
            proxy.cutCommit(cut);
        }
        return "commits to " + server + " cut: " + cuts.toString().toLowerCase(Locale.ROOT);
    }

    private ProcessHandle anyWorker() throws Exception {
        return workers().get(random.nextInt(Rig.WORKERS));
    }

    private List<ProcessHandle> workers() throws Exception {
        var workers = new ArrayList<ProcessHandle>();
        Await.until(Rig.WORKERS + " workers", () -> {
            workers.clear();
            workers.addAll(rig.storm.workers());
            return workers.size() == Rig.WORKERS;
        });
        return workers;
    }

    private static void signal(List<ProcessHandle> processes, String name) throws Exception {
        for (ProcessHandle process : processes) {
            assertThat(StormCluster.signal(process, name))
                    .as("SIG%s reached %s", name, process)
                    .isTrue();
        }
    }
}
