package dev.tallybird.storm.internal.protocol;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.internal.carry.Freight;
import dev.tallybird.internal.fusion.Outlet;
import dev.tallybird.internal.fusion.RecordOutlet;
import dev.tallybird.internal.fusion.SinkOutlet;
import dev.tallybird.internal.fusion.SumOutlet;
import dev.tallybird.internal.plan.Junction;
import dev.tallybird.internal.table.TableLimits;
import dev.tallybird.store.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.LongUnaryOperator;

/** The outlets of a stage, each making the cells that its destination takes. */
final class Outlets {
    private static final double HEAP_FOR_TABLES = 0.15;

    final Map<Integer, Outlet> byStep = new HashMap<>();
    private final List<Outlet> all = new ArrayList<>();

    /**
     * Makes an outlet for each of a stage's feeds.
     *
     * @param queued whether all the cells go to an outbox
     * @param drains by the index of a feed, what takes a cursor that stands on one of its cells
     */
    Outlets(JobSpec spec, JobSpec.Stage stage, boolean queued, IntFunction<Consumer<CellCursor>> drains) {
        int tables = spec.flows().stream()
                        .mapToInt(flow -> flow.stage().steps().isEmpty()
                                ? 0
                                : flow.tasks() * flow.stage().feeds().size())
                        .sum()
                + spec.destinations().stream()
                        .mapToInt(each ->
                                each.tuning().tasks() * each.after().feeds().size())
                        .sum();
        for (JobSpec.Feed feed : stage.feeds()) {
            Outlet outlet = outletTo(
                    spec.destinations().get(feed.destination()),
                    queued,
                    TableLimits.sharing(HEAP_FOR_TABLES, tables, feed.cacheSize()),
                    drains.apply(all.size()));
            all.add(outlet);
            feed.steps().forEach(step -> byStep.put(step, outlet));
        }
    }

    void flush() {
        all.forEach(Outlet::flush);
    }

    private static Outlet outletTo(
            Destination destination, boolean queued, TableLimits limits, Consumer<CellCursor> drain) {
        Store<?, ?> store = destination.store();
        Junction junction = destination.junction();
        if (store == null) {
            return new SinkOutlet(drain);
        }
        if (junction != null && junction.listsRecords()) {
            boolean stored = queued || destination.kind() == Destination.Kind.INTAKE;
            return new RecordOutlet(
                    store.schema().keyCodec(),
                    junction.ports(),
                    stored ? Freight.durable() : Freight.selfContained(),
                    drain);
        }
        LongUnaryOperator tagOfTime = junction == null ? store.schema().batcher()::numberOf : junction.grain()::tagOf;
        return new SumOutlet<>(store.schema(), limits, tagOfTime, table -> {
            for (CellCursor cells = table.cells(); cells.advance(); ) {
                drain.accept(cells);
            }
        });
    }
}
