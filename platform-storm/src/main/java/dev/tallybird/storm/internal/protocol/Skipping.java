package dev.tallybird.storm.internal.protocol;

import dev.tallybird.Counter;
import dev.tallybird.RecordException;
import dev.tallybird.Trapped;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.internal.fusion.Outlet;
import dev.tallybird.internal.fusion.SinkOutlet;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.producer.Operation;
import dev.tallybird.sink.Sink;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives a stage, for one chunk, a trap that takes only the records that were skipped. So a skip loses just what a trap would. */
@SuppressWarnings("serial") // It never leaves its task.
final class Skipping implements Sink<Trapped> {
    private static final Counter SKIPPED = new Counter("skipped records");

    final List<Step> steps;
    final Map<Integer, Outlet> outlets;
    private final List<String> reasons;
    private final Set<String> places = new HashSet<>();
    private @Nullable Trapped unexcused;

    Skipping(List<String> reasons, List<Step> stage, Map<Integer, Outlet> stageOutlets) {
        this.reasons = reasons;
        this.steps = new ArrayList<>(stage);
        this.outlets = new HashMap<>(stageOutlets);
        if (stage.stream().noneMatch(step -> step.operation() instanceof Operation.Trap)) {
            int id = stage.stream().mapToInt(Step::id).max().orElse(0) + 1;
            steps.add(new Step(id, "skip", new Operation.Trap(this), List.of()));
            outlets.put(id, new SinkOutlet(cell -> {}));
        }
    }

    @Override
    public String describe() {
        return "skipped records";
    }

    @Override
    public void encode(Trapped record, long time, ByteWriter out) {
        if (reasons.stream().anyMatch(reason -> Halt.names(reason, record.place()))) {
            places.add(record.place());
        } else if (unexcused == null) {
            unexcused = record;
        }
    }

    /** To be called once the chunk has run. Counts what was skipped, or fails on the first bad record that was not. */
    void conclude() {
        if (unexcused != null) {
            String node = unexcused.node().equals("source") ? "" : unexcused.node() + " failed: ";
            throw new RecordException(unexcused.place() + ": " + node + unexcused.cause(), null);
        }
        if (!places.isEmpty()) {
            SKIPPED.add(places.size());
        }
    }
}
