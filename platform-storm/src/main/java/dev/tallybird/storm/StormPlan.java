package dev.tallybird.storm;

import dev.tallybird.explain.Explanation;
import dev.tallybird.option.Options;
import dev.tallybird.storm.internal.protocol.JobSpec;
import dev.tallybird.storm.internal.topology.JobMonitor;
import dev.tallybird.storm.internal.topology.Topologies;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** A checked job. Its progress lives in its outputs, so each start resumes where the last run stopped, however it stopped. */
public final class StormPlan {
    private final JobSpec spec;
    private final Explanation explanation;
    private final Options options;

    StormPlan(JobSpec spec, Explanation explanation, Options options) {
        this.spec = spec;
        this.explanation = explanation;
        this.options = options;
    }

    public Explanation explain() {
        return explanation;
    }

    /** Like {@link #start(Consumer)}, with warnings going to SLF4J. */
    public RunningJob start() {
        return start(LoggerFactory.getLogger(StormPlan.class)::error);
    }

    /**
     * Starts the topology, which follows its input until it is closed.
     *
     * @param warnings hears of halted partitions and of retries, from the tasks' threads
     * @throws TallybirdException if a source is missing, or an output belongs to another job or process
     */
    public RunningJob start(Consumer<String> warnings) {
        return start(warnings, false);
    }

    /** With {@code draining}, the first read of each partition already takes in an unfinished last record. */
    RunningJob start(Consumer<String> warnings, boolean draining) {
        Map<String, Object> configuration = options.transformed(Topologies.configuration());
        Topologies.requireWorkable(configuration, spec);
        var job = new RunningJob(spec, JobMonitor.open(spec, warnings));
        try {
            job.launch(configuration, draining);
            return job;
        } catch (IOException | RuntimeException e) {
            try (job) {
                throw e instanceof IOException failure ? new UncheckedIOException(failure) : (RuntimeException) e;
            }
        }
    }
}
