package dev.tallybird.bench.storm;

import dev.tallybird.bench.workloads.Rows;
import dev.tallybird.bench.workloads.Stopwatch;
import dev.tallybird.bench.workloads.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;

/** How tasks tell the main thread that they are done and what they hold. An embedded cluster shares its JVM. */
final class Outcome {
    private static final Queue<Consumer<Rows>> STATES = new ConcurrentLinkedQueue<>();
    private static CountDownLatch spouts = new CountDownLatch(Trial.CORES);

    private Outcome() {}

    /** Called before the topology is submitted, if it has fewer spouts than cores. */
    static void expectSpouts(int count) {
        spouts = new CountDownLatch(count);
    }

    static void register(Consumer<Rows> state) {
        STATES.add(state);
    }

    static void spoutFinished() {
        Stopwatch.committed();
        spouts.countDown();
    }

    static void await() throws InterruptedException {
        spouts.await();
    }

    static void export(Path result) throws IOException {
        try (var rows = new Rows(result, 0)) {
            STATES.forEach(state -> state.accept(rows));
        }
    }
}
