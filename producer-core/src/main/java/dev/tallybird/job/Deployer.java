package dev.tallybird.job;

import dev.tallybird.option.Options;
import dev.tallybird.producer.Tail;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What the launcher can ask of a platform whose jobs run on a cluster, or wait at a bad record. */
public interface Deployer extends PlatformProvider {
    /**
     * Submits a job, and leaves it running unless the request is to stop when idle.
     *
     * @param jar asked for only once the job has been planned and the cluster has answered
     */
    void submit(Tail job, Options options, Request request, Site site, Supplier<Path> jar, Consumer<String> report);

    /** Ends a submitted job, with {@code drains} only once all input so far is committed. */
    void stop(Tail job, Options options, Request request, Site site, boolean drains, Consumer<String> report);

    /** The reasons why partitions are halted, by the halts' ids. */
    Map<String, String> halts(Tail job, Options options);

    /** Lets a halted partition go on without its bad record, and returns the halt's reason. */
    String skip(Tail job, Options options, String id);

    /**
     * Where a job runs.
     *
     * @param settings the engine's own, for reaching the cluster
     * @param name what the cluster calls the job
     */
    record Site(Map<String, Object> settings, String name) {}
}
