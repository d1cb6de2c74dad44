package dev.tallybird.bench.flink;

import dev.tallybird.bench.workloads.Trial;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Local Flink environments that listen on loopback only. */
final class Environments {
    private Environments() {}

    static StreamExecutionEnvironment batch(Trial trial) {
        return create(
                trial,
                Map.of(
                        "execution.runtime-mode",
                        "BATCH",
                        "taskmanager.network.compression.codec",
                        "NONE",
                        "execution.batch.adaptive.auto-parallelism.enabled",
                        "false"));
    }

    /** Checkpoints exactly once, every second, to the local disk. */
    static StreamExecutionEnvironment streaming(Trial trial, String backend) {
        return create(
                trial,
                Map.of(
                        "execution.checkpointing.interval", "1s",
                        "execution.checkpointing.mode", "EXACTLY_ONCE",
                        "execution.checkpointing.dir",
                                trial.folder().resolve("checkpoints").toUri().toString(),
                        "execution.checkpointing.incremental", "true",
                        "state.backend.type", backend,
                        "state.backend.rocksdb.use-bloom-filter", "true"));
    }

    private static StreamExecutionEnvironment create(Trial trial, Map<String, String> settings) {
        Configuration configuration = Configuration.fromMap(settings);
        for (String key : List.of(
                "rest.address",
                "rest.bind-address",
                "jobmanager.rpc.address",
                "jobmanager.bind-host",
                "taskmanager.host",
                "taskmanager.bind-host")) {
            configuration.setString(key, "127.0.0.1");
        }
        configuration.setString("rest.bind-port", "0");
        configuration.setString("io.tmp.dirs", trial.folder().toString());
        configuration.setString("pipeline.object-reuse", "true");
        // Fail rather than fall back to Kryo unnoticed.
        configuration.setString("pipeline.generic-types", "false");
        configuration.setString("restart-strategy.type", "none");
        // Off the heap: the sorter's memory in batch, and RocksDB's caches in streaming.
        configuration.setString("taskmanager.memory.managed.size", "1g");
        return StreamExecutionEnvironment.createLocalEnvironment(Trial.CORES, configuration);
    }
}
