package dev.tallybird.storm.internal.topology;

import dev.tallybird.Counter;
import dev.tallybird.TallybirdException;
import dev.tallybird.storm.internal.protocol.Counts;
import dev.tallybird.storm.internal.protocol.Halt;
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
import java.util.function.Consumer;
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
    private final JobSpec spec;
    private final List<Task> tasks = new ArrayList<>();
    private final List<String> halts = new ArrayList<>();
    private final Map<Integer, Counts> committed = new HashMap<>();
    private final SortedMap<String, Long> counters = new TreeMap<>();
    private final Map<Integer, Long> commits = new HashMap<>();
    private @Nullable Throwable failure;
    private boolean stopped;
    private long lastWarningAt = Task.now() - MILLIS_BETWEEN_WARNINGS;

    private JobMonitor(JobSpec spec, Consumer<String> warnings) {
        this.warnings = warnings;
        this.flows = spec.flows().stream()
                .map(flow -> new FlowSignals(flow.spouts()))
                .toList();
        this.spec = spec;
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

    public synchronized List<String> halts() {
        return List.copyOf(halts);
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

    FlowSignals signalsOf(int flow) {
        return flows.get(flow);
    }

    /** Tells the spout task that sent a chunk to a destination not to send it again. */
    void badChunk(int destination, Halt halt) {
        for (int i = 0; i < flows.size(); i++) {
            JobSpec.Flow flow = spec.flows().get(i);
            if (flow.feeds(destination) && flow.source().equals(halt.partition().source())) {
                flows.get(i).badChunk(halt);
            }
        }
    }

    synchronized void drained(int flow, int spout, long ticket) {
        flows.get(flow).drainsDone[spout] = ticket;
        notifyAll();
    }

    synchronized void committed(int destination, Counts counts) {
        committed.merge(
                destination, new Counts(counts.events(), counts.late(), counts.cells(), Map.of()), Counts::plus);
        commits.merge(destination, 1L, Long::sum);
        counts.counters().forEach((name, amount) -> counters.merge(name, amount, Long::sum));
        if (counters.size() > Counter.MAX_NAMES) {
            fail(new TallybirdException(
                    "the job's counters are over the limit of " + Counter.MAX_NAMES + " names; sum by key instead"));
        }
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
}
