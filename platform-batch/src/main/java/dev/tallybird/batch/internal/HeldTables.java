package dev.tallybird.batch.internal;

import static java.util.Objects.requireNonNull;

import dev.tallybird.internal.fusion.Lookups;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.internal.timeline.HeldTimeline;
import dev.tallybird.internal.timeline.Snapshot;
import dev.tallybird.service.Lookup;
import dev.tallybird.service.Timeline;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.util.Progressable;

/** The small tables that a task holds whole, each read when a join first needs it. */
final class HeldTables implements Lookups, Closeable {
    private final JobSpec spec;
    private final Progressable context;
    private final Map<Step, HeldTimeline<?, ?, ?>> held = new HashMap<>();
    private final List<JobReport.Entry> tallies = new ArrayList<>();

    HeldTables(JobSpec spec, Progressable context) {
        this.spec = spec;
        this.context = context;
    }

    @Override
    public Lookup<?, ?> open(Step join) throws IOException {
        for (JobSpec.Table table : spec.tables()) {
            if (table.join().equals(join)) {
                return leftOpen(load(table, table.timeline()));
            }
        }
        return Lookups.ownView(join);
    }

    /** Reads every table that is not shuffled, and says what its inputs hold. One task of a run does this. */
    List<JobReport.Entry> survey() throws IOException {
        for (JobSpec.Table table : spec.tables()) {
            if (spec.destinations().get(table.destination()).shuffle() == null) {
                load(table, table.timeline());
            }
        }
        return tallies;
    }

    @Override
    public void close() throws IOException {
        for (HeldTimeline<?, ?, ?> timeline : held.values()) {
            timeline.close();
        }
    }

    @SuppressWarnings("unchecked") // The snapshot was found for this timeline.
    private <T, K, W> HeldTimeline<?, ?, ?> load(JobSpec.Table table, Timeline<T, K, W> timeline) throws IOException {
        if (!held.containsKey(table.join())) {
            var loading = new HeldTimeline<>(timeline, Optional.ofNullable((Snapshot<K, W>) table.snapshot()));
            held.put(table.join(), loading);
            for (int input : table.inputs()) {
                var gate = new Gate(context, input, spec.inputs().get(input));
                loading.addInput(spec.inputs().get(input).input(), gate);
                tallies.addAll(gate.report());
            }
        }
        return requireNonNull(held.get(table.join()));
    }

    @SuppressWarnings(
            "UnnecessaryMethodReference") // A chain closes its lookups, and the next chain needs this one too.
    private static <K, W> Lookup<K, W> leftOpen(Lookup<K, W> lookup) {
        return lookup::find;
    }
}
