package dev.tallybird.storm.internal.topology;

import dev.tallybird.TallybirdException;
import dev.tallybird.storm.internal.protocol.Counts;
import dev.tallybird.storm.internal.protocol.Halt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a running topology's tasks and its owner tell each other, within the JVM of the embedded cluster. Thread-safe. */
public final class JobMonitor {
    /** How a warning of a halted partition begins. */
    public static final String HALTED = "halted a partition: ";

    private static final Map<String, JobMonitor> RUNNING = new ConcurrentHashMap<>();
    private static final long MILLIS_BETWEEN_WARNINGS = 5_000;

    private final String id = "tallybird-" + UUID.randomUUID();
    private final ClassLoader classLoader = Thread.currentThread().getContextClassLoader();
    private final Consumer<String> warnings;
    private final List<FlowSignals> flows;
    private final List<Task> tasks = new ArrayList<>();
    private final List<String> halts = new ArrayList<>();
    private final Map<String, Counts> committed = new HashMap<>();
    private final Map<String, Long> commits = new HashMap<>();
    private @Nullable Throwable failure;
    private boolean stopped;
    private long lastWarningAt = Task.now() - MILLIS_BETWEEN_WARNINGS;

    private JobMonitor(int flowCount, Consumer<String> warnings) {
        this.warnings = warnings;
        this.flows = Stream.generate(FlowSignals::new).limit(flowCount).toList();
    }

    public static JobMonitor open(int flowCount, Consumer<String> warnings) {
        var monitor = new JobMonitor(flowCount, warnings);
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
        while (isRunning() && flows.get(flow).drainsDone < ticket) {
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

    public synchronized List<String> halts() {
        return List.copyOf(halts);
    }

    public synchronized Counts committedTo(String output) {
        return committed.getOrDefault(output, Counts.NONE);
    }

    public synchronized long commitsTo(String output) {
        return commits.getOrDefault(output, 0L);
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

    FlowSignals signalsOf(int flow) {
        return flows.get(flow);
    }

    synchronized void drained(int flow, long ticket) {
        flows.get(flow).drainsDone = ticket;
        notifyAll();
    }

    synchronized void committed(String output, Counts counts) {
        committed.merge(output, counts, Counts::plus);
        commits.merge(output, 1L, Long::sum);
    }

    synchronized void halted(Halt halt) {
        halts.add(halt.reason());
        warnings.accept(HALTED + halt.reason());
    }

    synchronized void retrying(Exception cause) {
        if (Task.now() - lastWarningAt >= MILLIS_BETWEEN_WARNINGS) {
            lastWarningAt = Task.now();
            warnings.accept("retrying after " + TallybirdException.describe(cause));
        }
    }

    /** Stops the job's work for good. Only the first cause is kept. */
    synchronized void fail(Throwable cause) {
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

    /** Signals for one flow's spout, which it can check without a lock. */
    static final class FlowSignals {
        final AtomicLong drainsRequested = new AtomicLong();
        final Queue<Halt> badChunks = new ConcurrentLinkedQueue<>();
        private long drainsDone;
    }
}
