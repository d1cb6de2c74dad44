package dev.tallybird.storm.internal.topology;

import static java.util.Objects.requireNonNull;

import dev.tallybird.TallybirdException;
import dev.tallybird.internal.carry.Carrier;
import dev.tallybird.storm.internal.protocol.Board;
import dev.tallybird.storm.internal.protocol.Halt;
import dev.tallybird.storm.internal.protocol.JobSpec;
import dev.tallybird.storm.internal.protocol.ShardPositions;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.storm.task.IErrorReporter;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Guards the work of one spout or bolt task. An exception that reached Storm would end the whole JVM, and on a real cluster do so again
 * at every restart.
 */
final class Task {
    private static final long MILLIS_BETWEEN_SETUPS = 1_000;
    private static final long MILLIS_BETWEEN_REPORTS = 5_000;

    /** The owner of an embedded job. */
    final @Nullable JobMonitor monitor;

    final Audience audience;
    /** Tells this start of the job from the others. A worker's restart keeps it. */
    final String run;

    private final Launch launch;
    private final Deque<Closeable> resources = new ArrayDeque<>();
    private @Nullable Setup pending;
    private @Nullable JobSpec spec;
    private @Nullable Throwable failure;
    private long setUpAt = now();
    private long reportAt = now();
    private volatile boolean stopping;

    Task(Launch launch, TopologyContext context, IErrorReporter reporter) {
        this.launch = launch;
        String monitorId = launch.monitorId();
        if (monitorId == null) {
            this.monitor = null;
            this.run = context.getStormId();
        } else {
            WorkerStarts.note(monitorId, context.getThisWorkerPort());
            this.monitor = JobMonitor.find(monitorId).orElse(null);
            this.run = monitorId;
        }
        this.audience = monitor == null ? new NimbusErrors(reporter) : monitor;
    }

    /** A clock that never steps back. */
    static long now() {
        return System.nanoTime() / 1_000_000;
    }

    /** Joins the job, and sets the task up with its own copy of the functions. That is tried again while a store cannot be reached. */
    void start(Setup setup) {
        if (launch.monitorId() != null) {
            if (monitor == null || !monitor.enlist(this)) {
                stopping = true;
                return;
            }
            Thread.currentThread().setContextClassLoader(monitor.classLoader());
        }
        pending = setup;
        run(() -> {});
    }

    void run(Work work) {
        run(work, () -> {});
    }

    /** Does some work, unless the job has ended. A task that is not yet set up, or has failed, runs {@code refusal} instead. */
    void run(Work work, Runnable refusal) {
        if (stopping) {
            return;
        }
        synchronized (this) {
            try {
                if (stopping) {
                    return;
                }
                if (failure == null && isSetUp()) {
                    work.run();
                    return;
                }
                refusal.run();
            } catch (IOException | RuntimeException | Error e) {
                if (monitor == null && Utils.exceptionCauseIsInstanceOf(InterruptedException.class, e)) {
                    throw Utils.wrapInRuntime(new InterruptedException("the worker is shutting down"));
                }
                failure = e;
                reportAt = now();
            }
            // Nimbus keeps only the last few errors, and a drain must tell a failure that lasts from an old one.
            if (failure != null && isTimeToReport()) {
                audience.fail(failure);
            }
        }
    }

    /** Has {@code resource} closed when the task stops. */
    <R extends Closeable> R own(R resource) {
        resources.push(resource);
        return resource;
    }

    void retrying(Exception cause) {
        if (isTimeToReport()) {
            audience.warn("retrying after " + TallybirdException.describe(cause));
        }
    }

    void halted(Halt halt) {
        audience.warn(Audience.HALTED + Audience.describe(halt, launch.skipCommand()));
    }

    /** Tells the spout that sent a chunk to a destination not to send it again. That is rare, so the stores are opened just for it. */
    void post(int destination, Halt halt) throws IOException {
        JobSpec job = requireNonNull(spec);
        for (JobSpec.Flow flow : job.flows()) {
            if (flow.feeds(destination) && flow.source().equals(halt.partition().source())) {
                try (var shards = new ShardPositions(job.targetsOf(flow))) {
                    new Board(flow.source(), run, shards).post(halt);
                }
            }
        }
    }

    void signalStop() {
        stopping = true;
    }

    synchronized void stop() {
        stopping = true;
        closeResources();
    }

    private boolean isSetUp() {
        if (pending != null && now() >= setUpAt) {
            try {
                spec = Carrier.unpack(launch.packedSpec(), JobSpec.class);
                pending.run(spec);
                pending = null;
            } catch (IOException | UncheckedIOException e) {
                closeResources();
                setUpAt = now() + MILLIS_BETWEEN_SETUPS;
                retrying(e);
            }
        }
        return pending == null;
    }

    private boolean isTimeToReport() {
        if (now() < reportAt) {
            return false;
        }
        reportAt = now() + MILLIS_BETWEEN_REPORTS;
        return true;
    }

    private void closeResources() {
        while (!resources.isEmpty()) {
            try {
                resources.pop().close();
            } catch (IOException | UncheckedIOException e) {
                retrying(e);
            } catch (RuntimeException e) {
                audience.fail(e);
            }
        }
    }

    interface Work {
        void run() throws IOException;
    }

    interface Setup {
        void run(JobSpec spec) throws IOException;
    }
}
