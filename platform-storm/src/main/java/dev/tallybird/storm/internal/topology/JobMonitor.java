package dev.tallybird.storm.internal.topology;

import dev.tallybird.Counter;
import dev.tallybird.TallybirdException;
import dev.tallybird.storm.internal.protocol.Counts;
import dev.tallybird.storm.internal.protocol.JobSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a running topology's tasks and its owner tell each other, within the JVM of the embedded cluster. Thread-safe. */
public final class JobMonitor implements Audience {
    private static final Map<String, JobMonitor> RUNNING = new ConcurrentHashMap<>();

    private final String id = "tallybird-" + UUID.randomUUID();
    private final ClassLoader classLoader = Thread.currentThread().getContextClassLoader();
    private final Consumer<String> warnings;
    private final List<Spouts> flows;
    private final List<Task> tasks = new ArrayList<>();

    private final Map<Integer, Counts> committed = new HashMap<>();
    private final SortedMap<String, Long> counters = new TreeMap<>();
    private final Map<Integer, Long> commits = new HashMap<>();
    private @Nullable Throwable failure;
    private boolean stopped;

    private JobMonitor(JobSpec spec, Consumer<String> warnings) {
        this.warnings = warnings;
        this.flows =
                spec.flows().stream().map(flow -> new Spouts(flow.spouts())).toList();
    }

    public static JobMonitor open(JobSpec spec, Consumer<String> warnings) {
        var monitor = new JobMonitor(spec, warnings);
        RUNNING.put(monitor.id, monitor);
        return monitor;
    }

    /** Nothing if the job was stopped before Storm got round to starting this task. */
    static Optional<JobMonitor> find(String id) {
        return Optional.ofNullable(RUNNING.get(id));
    }

    public String id() {
        return id;
    }

    /** Asks a flow to drain, and returns the ticket to wait for. */
    public long requestDrain(int flow) {
        return flows.get(flow).drainsRequested.incrementAndGet();
    }

    public synchronized void awaitDrain(int flow, long ticket) throws InterruptedException {
        while (isRunning() && Arrays.stream(flows.get(flow).drainsDone).anyMatch(done -> done < ticket)) {
            wait();
        }
        if (stopped) {
            throw new IllegalStateException("the job was stopped before it had drained");
        }
    }

    public synchronized void awaitEnd() throws InterruptedException {
        while (isRunning()) {
            wait();
        }
    }

    public synchronized Counts committedTo(int destination) {
        return committed.getOrDefault(destination, Counts.NONE);
    }

    public synchronized long commitsTo(int destination) {
        return commits.getOrDefault(destination, 0L);
    }

    public synchronized SortedMap<String, Long> counters() {
        return Collections.unmodifiableSortedMap(new TreeMap<>(counters));
    }

    /** Ends every task's work and closes what it had open, without waiting for Storm. Returns false if that was done before. */
    public boolean stop() {
        List<Task> started;
        synchronized (this) {
            if (stopped) {
                return false;
            }
            stopped = true;
            started = List.copyOf(tasks);
            notifyAll();
        }
        RUNNING.remove(id);
        started.forEach(Task::signalStop);
        started.forEach(Task::stop);
        return true;
    }

    /** Returns false if the job has ended. */
    synchronized boolean enlist(Task task) {
        return !stopped && failure == null && tasks.add(task);
    }

    ClassLoader classLoader() {
        return classLoader;
    }

    Spouts spoutsOf(int flow) {
        return flows.get(flow);
    }

    synchronized void drained(int flow, int spout, long ticket) {
        flows.get(flow).drainsDone[spout] = ticket;
        notifyAll();
    }

    @Override
    public synchronized void committed(int destination, Counts counts) {
        committed.merge(
                destination, new Counts(counts.events(), counts.late(), counts.cells(), Map.of()), Counts::plus);
        commits.merge(destination, 1L, Long::sum);
        counts.counters().forEach((name, amount) -> counters.merge(name, amount, Long::sum));
        if (counters.size() > Counter.MAX_NAMES) {
            fail(SummerMetrics.tooManyCounters());
        }
    }

    @Override
    public synchronized void warn(String warning) {
        warnings.accept(warning);
    }

    /** Stops the job's work for good. Only the first cause is kept. */
    @Override
    public synchronized void fail(Throwable cause) {
        if (failure == null) {
            failure = cause;
            tasks.forEach(Task::signalStop);
            notifyAll();
        }
    }

    private boolean isRunning() {
        if (failure != null) {
            throw new TallybirdException(TallybirdException.describe(failure), failure);
        }
        return !stopped;
    }

    /** What the spout tasks of one flow share. They can check for a drain without a lock. */
    static final class Spouts {
        final AtomicLong drainsRequested = new AtomicLong();
        final SharedLog log = new SharedLog();
        /** By spout task. The monitor guards it. */
        private final long[] drainsDone;

        private Spouts(int tasks) {
            this.drainsDone = new long[tasks];
        }
    }
}
