package dev.tallybird.storm;

import dev.tallybird.RecordException;
import dev.tallybird.TallybirdException;
import dev.tallybird.explain.Explanation;
import dev.tallybird.job.Deployer;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Tail;
import dev.tallybird.storm.internal.topology.Audience;
import dev.tallybird.storm.internal.topology.EmbeddedCluster;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Offers Storm to the launcher. */
public final class StormProvider implements Deployer {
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
        try (RunningJob running =
                plan(StormPlatform.local(options), job, request).start(warnings, request.untilIdle())) {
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

    @Override
    public void submit(
            Tail job, Options options, Request request, Site site, Supplier<Path> jar, Consumer<String> report) {
        StormPlan plan = plan(StormPlatform.remote(site.settings(), options), job, request);
        plan.requireFree(site.name());
        Deployment deployment = plan.submit(site.name(), jar.get());
        report.accept("submitted the topology '" + site.name() + "'");
        if (request.untilIdle()) {
            end(deployment, site, Ending.WHEN_IDLE, report);
        }
    }

    @Override
    public void stop(Tail job, Options options, Request request, Site site, boolean drains, Consumer<String> report) {
        end(
                plan(StormPlatform.remote(site.settings(), options), job, request)
                        .attach(site.name()),
                site,
                drains ? Ending.DRAINED : Ending.AT_ONCE,
                report);
    }

    @Override
    public Map<String, String> halts(Tail job, Options options) {
        var reasons = new LinkedHashMap<String, String>();
        StormPlatform.local(options)
                .plan(job)
                .lastHalts()
                .list()
                .forEach(halt -> reasons.put(halt.id(), halt.reason()));
        return reasons;
    }

    @Override
    public String skip(Tail job, Options options, String id) {
        return StormPlatform.local(options).plan(job).lastHalts().skip(id);
    }

    private static StormPlan plan(StormPlatform platform, Tail job, Request request) {
        return platform.plan(job).named(request.job()).skippedBy(request.skipCommand());
    }

    /** A halt fails the command, but does not keep the topology running. */
    private static void end(Deployment deployment, Site site, Ending ending, Consumer<String> report) {
        try {
            if (ending == Ending.WHEN_IDLE) {
                try {
                    deployment.drain();
                } catch (RecordException e) { // Named below, once the topology has stopped.
                }
            }
            if (ending == Ending.AT_ONCE) {
                deployment.kill();
            } else {
                deployment.stop();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new TallybirdException("interrupted; the topology '" + site.name() + "' may still be running", e);
        }
        report.accept("stopped the topology '" + site.name() + "'");
        if (ending != Ending.AT_ONCE) {
            deployment.requireNoHalts();
        }
    }

    /** Only {@code WHEN_IDLE} reads on, and so takes a last line that its writer may not have finished. */
    private enum Ending {
        WHEN_IDLE,
        DRAINED,
        AT_ONCE
    }
}
