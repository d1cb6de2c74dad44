package dev.tallybird.storm;

import dev.tallybird.TallybirdException;
import dev.tallybird.explain.Explanation;
import dev.tallybird.job.PlatformProvider;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Tail;
import dev.tallybird.storm.internal.topology.Audience;
import dev.tallybird.storm.internal.topology.EmbeddedCluster;
import java.util.function.Consumer;

/** Offers the embedded Storm platform to the launcher. */
public final class StormProvider implements PlatformProvider {
    @Override
    public String name() {
        return "storm";
    }

    @Override
    public Explanation explain(Tail job, Options options) {
        return StormPlatform.local(options).plan(job).explain();
    }

    @Override
    public void run(Tail job, Options options, Request request, Consumer<String> report) {
        EmbeddedCluster.useQuickZooKeeperClients();
        // A drain ends by naming its halts, so they need no warning as well.
        Consumer<String> warnings = warning -> {
            if (!request.untilIdle() || !warning.startsWith(Audience.HALTED)) {
                report.accept(warning);
            }
        };
        try (RunningJob running = StormPlatform.local(options).plan(job).start(warnings, request.untilIdle())) {
            try {
                if (request.untilIdle()) {
                    running.drain();
                } else {
                    report.accept("following the input until stopped");
                    running.await();
                }
            } catch (InterruptedException e) {
                running.requireNoHalts();
                Thread.currentThread().interrupt();
                if (request.untilIdle()) {
                    throw new TallybirdException("stopped before all input was committed; run it again to go on", e);
                }
            }
            running.progress().forEach(output -> report.accept(output.summary()));

            if (running.trapped() > 0) {
                report.accept(running.trapped() + " records trapped");
            }
            running.counters().forEach((name, total) -> report.accept("counter " + name + ": " + total));
        }
    }
}
