package dev.tallybird.batch.internal;

import dev.tallybird.StoreSchema;
import dev.tallybird.codec.Codec;
import dev.tallybird.internal.fusion.Outlet;
import dev.tallybird.internal.fusion.RecordOutlet;
import dev.tallybird.internal.fusion.SinkOutlet;
import dev.tallybird.internal.fusion.SumOutlet;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.producer.Operation;
import dev.tallybird.time.DateRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.LongUnaryOperator;

/** The outlets of one stage in one task, each letting out only what the outputs behind it need. */
final class StageOutlets {
    /** By the ids of their steps. */
    final Map<Integer, Outlet> byStep = new HashMap<>();

    private final Task task;
    private final Stage stage;
    private final List<Outlet> outlets = new ArrayList<>();
    private final Map<Integer, ListedRecords> lists = new TreeMap<>();
    private final Map<Integer, List<DateRange>> windowsByInput = new HashMap<>();
    private int input = -1;

    StageOutlets(Task task, Stage stage) {
        this.task = task;
        this.stage = stage;
        for (Stage.Exit exit : stage.exits()) {
            Outlet outlet = outletFor(exit);
            outlets.add(outlet);
            exit.steps().forEach(step -> byStep.put(step.id(), outlet));
        }
    }

    /** Whether any record leaves with its lineage, and so must leave before the next event is read. */
    boolean listsRecords() {
        return !lists.isEmpty();
    }

    /** Says which input the next values derive from. */
    void takeFrom(int newInput) {
        if (newInput != input) {
            input = newInput;
            List<DateRange> windows = windowsByInput.computeIfAbsent(
                    input, unused -> stage.exits().stream().map(this::windowOf).toList());
            for (int i = 0; i < outlets.size(); i++) {
                outlets.get(i).acceptOnly(windows.get(i));
            }
        }
    }

    void flush() {
        outlets.forEach(Outlet::flush);
        lists.values().forEach(ListedRecords::flush);
    }

    private DateRange windowOf(Stage.Exit exit) {
        if (exit.steps().get(0).operation() instanceof Operation.Trap) {
            return DateRange.ALL;
        }
        return exit.wantedBy().stream()
                .map(task.spec.inputs().get(input).windows()::get)
                .filter(Objects::nonNull)
                .reduce(DateRange::span)
                .orElse(JobSpec.NO_TIMES);
    }

    private Outlet outletFor(Stage.Exit exit) {
        Shuffle shuffle = task.spec.destinations().get(exit.destination()).shuffle();
        if (shuffle == null) {
            return new SinkOutlet(task.sink(exit.destination()));
        }
        Shuffle.Work work = shuffle.work();
        if (work instanceof Shuffle.Sum sum) {
            // Where order matters, only values of the same instant may be added before the shuffle: any other could
            // have a neighbour in another split that belongs between them.
            return sum.listsRecords()
                    ? listing(exit, sum.schema().keyCodec(), sum.steps())
                    : summing(exit, sum.schema(), sum.ordered() ? time -> time : time -> 0);
        } else if (work instanceof Shuffle.Meet meet) {
            StoreSchema<?, ?> schema = meet.junction().store().schema();
            return meet.listsRecords()
                    ? listing(exit, schema.keyCodec(), meet.junction().ports())
                    : summing(exit, schema, meet.grain()::tagOf);
        } else if (work instanceof Shuffle.Join join) {
            return listing(exit, task.spec.tables().get(join.table()).timeline().keyCodec(), exit.steps());
        }
        return RecordOutlet.unkeyed(task.freight(), listTo(exit)::add);
    }

    private Outlet summing(Stage.Exit exit, StoreSchema<?, ?> schema, LongUnaryOperator tagOfTime) {
        return new SumOutlet<>(
                schema,
                task.limits(tableCount(), exit.cacheSize()),
                tagOfTime,
                task.shuffleTo(exit.destination())::send);
    }

    private Outlet listing(Stage.Exit exit, Codec<?> keyCodec, List<Step> ports) {
        return new RecordOutlet(keyCodec, ports, task.freight(), listTo(exit)::add);
    }

    private ListedRecords listTo(Stage.Exit exit) {
        return lists.computeIfAbsent(
                exit.destination(), destination -> new ListedRecords(task, destination, tableCount()));
    }

    private int tableCount() {
        return stage.exits().size() - (task.spec.hasTrap() ? 1 : 0);
    }
}
