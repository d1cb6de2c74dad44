package dev.tallybird.storm;

import dev.tallybird.TallybirdException;
import dev.tallybird.explain.Explanation;
import dev.tallybird.option.Options;
import dev.tallybird.storm.internal.protocol.JobSpec;
import dev.tallybird.storm.internal.protocol.Notes;
import dev.tallybird.storm.internal.protocol.ShardPositions;
import dev.tallybird.storm.internal.topology.JobMonitor;
import dev.tallybird.storm.internal.topology.Launch;
import dev.tallybird.storm.internal.topology.RemoteCluster;
import dev.tallybird.storm.internal.topology.Topologies;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A checked job. Its progress lives in its outputs, so each start resumes where the last run stopped, however it stopped. */
public final class StormPlan {
    /** The property in which {@code storm jar} names its jar. */
    private static final String JAR_PROPERTY = "storm.jar";

    private static final String LAYOUT = "tallybird.layout";

    private final JobSpec spec;
    private final Explanation explanation;
    private final Options options;
    private final @Nullable RemoteCluster remote;
    private final Ownership ownership;
    private final String skipCommand;

    StormPlan(
            JobSpec spec,
            Explanation explanation,
            Options options,
            @Nullable RemoteCluster remote,
            Ownership ownership,
            String skipCommand) {
        this.spec = spec;
        this.explanation = explanation;
        this.options = options;
        this.remote = remote;
        this.ownership = ownership;
        this.skipCommand = skipCommand;
    }

    public Explanation explain() {
        return explanation;
    }

    /**
     * This plan under a name that its outputs know it by, whatever is edited. They refuse a job of another name. Without one, a job goes
     * by its topology's name on a remote cluster, and by its operators on the embedded one.
     */
    public StormPlan named(String job) {
        if (job.isBlank()) {
            throw new IllegalArgumentException("a job's name must not be blank");
        }
        return new StormPlan(spec, explanation, options, remote, ownership.named(job), skipCommand);
    }

    /** Like {@link #start(Consumer)}, with warnings going to SLF4J. */
    public RunningJob start() {
        return start(LoggerFactory.getLogger(StormPlan.class)::error);
    }

    /**
     * Starts the topology on the embedded cluster. It follows its input until it is closed.
     *
     * @param warnings hears of halted partitions and of retries, from the tasks' threads
     * @throws TallybirdException if a source is missing, or an output belongs to another job or process
     */
    public RunningJob start(Consumer<String> warnings) {
        return start(warnings, false);
    }

    /** Like {@link #submit(String, Path)}, with the jar that {@code storm jar} was given. */
    public Deployment submit(String name) {
        String jar = System.getProperty(JAR_PROPERTY);
        if (jar == null) {
            throw new TallybirdException("no jar is known to submit: start this program with 'storm jar', or name one");
        }
        return submit(name, Path.of(jar));
    }

    /**
     * Checks the sources and outputs from here, and submits the topology to the remote cluster. It returns before the workers start.
     *
     * @param jar holds the job, Tallybird and the connectors' libraries, but not Storm
     * @throws TallybirdException if the name is taken, a source is missing, or an output belongs to another job
     */
    public Deployment submit(String name, Path jar) {
        RemoteCluster cluster = requireRemote();
        if (!Files.isRegularFile(jar)) {
            throw new TallybirdException("there is no jar at " + jar);
        }
        var configuration = new HashMap<>(configuration(cluster.topologySettings()));
        configuration.put(LAYOUT, layout());
        cluster.requireFree(name);
        var opened = new ArrayList<ShardPositions>();
        try (Closeable unused = () -> Preflight.close(opened)) {
            Preflight.checkInputs(spec);
            Preflight.prepareOutputs(spec, ownership.name() == null ? ownership.named(name) : ownership, opened);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        cluster.submit(name, jar, configuration, Topologies.build(Launch.of(spec, null, skipCommand), spec));
        return attach(name);
    }

    /**
     * Finds a topology that was submitted from a plan of this job. Its options may have been different.
     *
     * @throws TallybirdException if none of that name is running, or it has other sources or outputs
     */
    public Deployment attach(String name) {
        RemoteCluster cluster = requireRemote();
        String id = cluster.idOf(name)
                .orElseThrow(() -> new TallybirdException(cluster + ", has no running topology named '" + name + "'"));
        if (!cluster.settingOf(id, LAYOUT).equals(layout())) {
            throw new TallybirdException("the topology '" + name
                    + "' has other sources or outputs than this job; describe them as they were when it was submitted");
        }
        return new Deployment(cluster, spec, name, id, skipCommand);
    }

    /** This plan, with halts that name the launcher's command. */
    StormPlan skippedBy(String command) {
        return new StormPlan(spec, explanation, options, remote, ownership, command);
    }

    /** Fails as a submission under this name would, if the cluster does not answer or has the name already. */
    void requireFree(String name) {
        requireRemote().requireFree(name);
    }

    /** Those of the last run, whether or not it is still running. */
    Halts lastHalts() {
        return new Halts(spec, null, skipCommand);
    }

    /** With {@code draining}, the first read of each partition already takes in an unfinished last record. */
    RunningJob start(Consumer<String> warnings, boolean draining) {
        if (remote != null) {
            throw new IllegalStateException("this plan is for a remote cluster, so call submit");
        }
        Map<String, Object> configuration = configuration(Map.of());
        var job = new RunningJob(spec, JobMonitor.open(spec, warnings), skipCommand);
        try {
            job.launch(configuration, ownership, draining);
            return job;
        } catch (IOException | RuntimeException e) {
            try (job) {
                throw e instanceof IOException failure ? new UncheckedIOException(failure) : (RuntimeException) e;
            }
        }
    }

    private Map<String, Object> configuration(Map<String, Object> ofCluster) {
        Map<String, Object> own = Topologies.configuration();
        own.putAll(ofCluster);
        Map<String, Object> configuration = options.transformed(own);
        if (options.transformsConfig()) {
            Topologies.requireWellTyped(configuration);
        }
        Topologies.requireWorkable(configuration, spec);
        return configuration;
    }

    /** An order that was left in the wrong place would never be answered. */
    private String layout() {
        var parts = new ArrayList<String>();
        spec.flows().forEach(flow -> parts.add(flow.source()));
        spec.destinations().forEach(destination -> parts.add(Explainer.placeOf(destination)));
        return Notes.digest(parts);
    }

    private RemoteCluster requireRemote() {
        if (remote == null) {
            throw new IllegalStateException("this plan is for the embedded cluster; plan it with StormPlatform.remote");
        }
        return remote;
    }
}
