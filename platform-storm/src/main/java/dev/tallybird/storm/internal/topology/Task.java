package dev.tallybird.storm.internal.topology;

import static java.util.Objects.requireNonNull;

import dev.tallybird.internal.carry.Carrier;
import dev.tallybird.storm.internal.protocol.JobSpec;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.storm.task.TopologyContext;
import org.jspecify.annotations.Nullable;

/** Guards the work of one spout or bolt task. An exception that reached Storm would end the whole JVM. */
final class Task {
    private final @Nullable JobMonitor monitor;
    private final Deque<Closeable> resources = new ArrayDeque<>();
    private volatile boolean stopping;

    Task(String jobId, TopologyContext context) {
        WorkerStarts.note(jobId, context.getThisWorkerPort());
        this.monitor = JobMonitor.find(jobId).orElse(null);
    }

    /** A clock that never steps back. */
    static long now() {
        return System.nanoTime() / 1_000_000;
    }

    /** Joins the job, and sets the task up with its own copy of the functions. */
    void start(byte[] packedSpec, Setup setup) {
        if (monitor == null || !monitor.enlist(this)) {
            stopping = true;
            return;
        }
        Thread.currentThread().setContextClassLoader(monitor.classLoader());
        run(() -> setup.run(Carrier.unpack(packedSpec, JobSpec.class)));
    }

    /** Does some work, unless the job has ended. A failure ends the job. */
    void run(Work work) {
        if (stopping) {
            return;
        }
        synchronized (this) {
            try {
                if (!stopping) {
                    work.run();
                }
            } catch (IOException | RuntimeException | Error e) {
                monitor().fail(e);
            }
        }
    }

    /** Has {@code resource} closed when the task stops. */
    <R extends Closeable> R own(R resource) {
        resources.push(resource);
        return resource;
    }

    JobMonitor monitor() {
        return requireNonNull(monitor);
    }

    void signalStop() {
        stopping = true;
    }

    synchronized void stop() {
        stopping = true;
        while (!resources.isEmpty()) {
            try {
                resources.pop().close();
            } catch (IOException | RuntimeException e) {
                monitor().fail(e);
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
