package dev.tallybird.cluster;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Repeats a step on its own thread, until it is stopped or the step throws. */
final class Repeater {
    private final FutureTask<Void> task;
    private volatile boolean stopping;

    Repeater(String name, long pauseMillis, Step step) {
        task = new FutureTask<>(() -> {
            while (!stopping) {
                step.run();
                Thread.sleep(pauseMillis);
            }
            return null;
        });
        var thread = new Thread(task, name);
        thread.setDaemon(true);
        thread.start();
    }

    /** Throws what the step threw, if it has. */
    void check() throws ExecutionException, InterruptedException {
        if (task.isDone()) {
            task.get();
        }
    }

    void stop() throws ExecutionException, InterruptedException {
        stopping = true;
        task.get();
    }

    interface Step {
        void run() throws Exception;
    }
}
