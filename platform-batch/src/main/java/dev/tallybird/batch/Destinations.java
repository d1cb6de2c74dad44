package dev.tallybird.batch;

import dev.tallybird.batch.internal.JobSpec;
import dev.tallybird.batch.internal.Shuffle;
import dev.tallybird.batch.internal.Stage;
import dev.tallybird.internal.plan.Junction;
import dev.tallybird.internal.plan.Origin;
import dev.tallybird.internal.plan.Plan;
import dev.tallybird.internal.plan.Resolved;
import dev.tallybird.option.Reducers;
import dev.tallybird.time.DateRange;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Says where one attempt's values go, in the order in which {@link Stages} numbers the destinations. */
record Destinations(Plan plan, BatchOptions options, Stages stages, int suitedReducers) {
    List<JobSpec.Destination> of(List<OutputUpdate> updates, Demands demands) {
        var all = new ArrayList<JobSpec.Destination>();
        for (OutputUpdate update : updates) {
            all.add(new JobSpec.Destination(
                    update.target(), update.plan.sum().isEmpty() ? null : shuffleTo(all.size(), update, demands)));
        }
        all.add(new JobSpec.Destination(
                plan.trap().flatMap(trap -> trap.sink().batchTarget()).orElse(null), null));
        for (int i = 0; i < options.tables.size(); i++) {
            int table = i;
            all.add(passage(
                    all.size(), parts(options.tables.get(table).reducers()), stage -> new Shuffle.Join(table, stage)));
        }
        for (Origin origin : plan.origins()) {
            all.add(passage(all.size(), options.shardsOf(origin).value().tasks(), Shuffle.Deal::new));
        }
        return all;
    }

    private Shuffle shuffleTo(int output, OutputUpdate update, Demands demands) {
        OutputPlan.Sum sum = update.plan.sum().orElseThrow();
        boolean ordered = update.plan.isOrdered();
        int round = stages.roundOf(output);
        Junction junction = stages.junctionAt(output).orElse(null);
        // Mappers' numbers put the first job's cells in order. After that only a lineage can.
        Shuffle.Work work = junction == null
                ? new Shuffle.Sum(sum.store().schema(), update.plan.output().steps(), ordered, ordered && round > 1)
                : new Shuffle.Meet(
                        junction,
                        ordered || junction.listsRecords(),
                        junction.grain().cutAt(demands.cutsFor(update)),
                        update.base().orElse(null),
                        new DateRange(update.start, update.limit),
                        stages.after(output).orElseThrow());
        return new Shuffle(round, parts(sum.reducers()), work);
    }

    /** A shuffle that only leads to a further stage, if there is such a stage. */
    private JobSpec.Destination passage(int destination, int parts, Function<Stage, Shuffle.Work> work) {
        return new JobSpec.Destination(
                null,
                stages.after(destination)
                        .map(stage -> new Shuffle(stages.roundOf(destination), parts, work.apply(stage)))
                        .orElse(null));
    }

    private int parts(Resolved<Reducers> reducers) {
        return reducers.isBuiltIn() ? suitedReducers : reducers.value().tasks();
    }
}
