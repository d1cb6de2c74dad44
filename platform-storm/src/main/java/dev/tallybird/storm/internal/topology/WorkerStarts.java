package dev.tallybird.storm.internal.topology;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Learns when all of a topology's workers are running. Until then it must be left alone: a supervisor that loses an assignment
 * while it is still preparing the worker ends the JVM.
 */
final class WorkerStarts {
    private static final Map<String, WorkerStarts> AWAITED = new ConcurrentHashMap<>();
    private static final long PATIENCE_SECONDS = 60;

    private final String topology;
    private final Set<Integer> ports = ConcurrentHashMap.newKeySet();
    private final CountDownLatch missing;

    private WorkerStarts(String topology, int workers) {
        this.topology = topology;
        this.missing = new CountDownLatch(workers);
    }

    static WorkerStarts expect(String topology, int workers) {
        var starts = new WorkerStarts(topology, workers);
        AWAITED.put(topology, starts);
        return starts;
    }

    /** Says that a task has begun in the worker at {@code port}. */
    static void note(String topology, int port) {
        WorkerStarts starts = AWAITED.get(topology);
        if (starts != null && starts.ports.add(port)) {
            starts.missing.countDown();
        }
    }

    /** Gives up after a minute, or on an interrupt, so that a job can always be closed. */
    void await() {
        try {
            missing.await(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            AWAITED.remove(topology);
        }
    }
}
