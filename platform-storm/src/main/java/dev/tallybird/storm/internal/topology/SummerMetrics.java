package dev.tallybird.storm.internal.topology;

import com.codahale.metrics.Counter;
import com.codahale.metrics.Meter;
import dev.tallybird.TallybirdException;
import dev.tallybird.storm.internal.protocol.Counts;
import dev.tallybird.storm.internal.protocol.Destination;
import java.util.HashMap;
import java.util.Map;
import org.apache.storm.task.TopologyContext;

/** Adds what a summer task commits to Storm's metrics. */
final class SummerMetrics {
    private static final int MAX_NAMES = dev.tallybird.Counter.MAX_NAMES;

    private final TopologyContext context;
    private final Meter events;
    private final Meter late;
    private final Meter cells;
    private final Meter commits;
    private final Map<String, Counter> counters = new HashMap<>();

    SummerMetrics(TopologyContext context, Destination.Kind kind) {
        this.context = context;
        this.events = context.registerMeter("tallybird-events");
        this.late = context.registerMeter("tallybird-late-events");
        this.cells = context.registerMeter(kind == Destination.Kind.TRAP ? "tallybird-trapped" : "tallybird-shuffled");
        this.commits = context.registerMeter("tallybird-commits");
    }

    void committed(Counts counts) {
        events.mark(counts.events());
        late.mark(counts.late());
        cells.mark(counts.cells());
        commits.mark();
        counts.counters()
                .forEach((name, amount) ->
                        counters.computeIfAbsent(name, this::register).inc(amount));
    }

    static TallybirdException tooManyCounters() {
        return new TallybirdException(
                "the job's counters are over the limit of " + MAX_NAMES + " names; sum by key instead");
    }

    private Counter register(String name) {
        if (counters.size() >= MAX_NAMES) {
            throw tooManyCounters();
        }
        return context.registerCounter("tallybird-counter-" + name);
    }
}
