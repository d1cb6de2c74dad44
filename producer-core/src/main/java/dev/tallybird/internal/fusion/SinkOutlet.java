package dev.tallybird.internal.fusion;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.WrittenCell;
import dev.tallybird.internal.plan.Blame;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.producer.Operation;
import dev.tallybird.sink.Sink;
import java.util.function.Consumer;

/** Encodes each record of a sink as a cell with no key, and hands it over at once. */
public final class SinkOutlet extends Outlet {
    private final Consumer<CellCursor> drain;
    private final WrittenCell cell = new WrittenCell();

    /**
     * Makes an outlet that holds nothing back.
     *
     * @param drain takes a cursor that stands on the record's cell
     */
    public SinkOutlet(Consumer<CellCursor> drain) {
        this.drain = drain;
    }

    @Override
    Push<?> inlet(Step step) {
        return step.operation() instanceof Operation.Trap trap
                ? inlet(step.label(), trap.sink())
                : inlet(step.label(), ((Operation.Write<?>) step.operation()).sink());
    }

    private <T> Push<T> inlet(String label, Sink<T> sink) {
        return (record, time) -> {
            if (!accepts(time)) {
                return;
            }
            cell.begin();
            try {
                sink.encode(record, time, cell.value);
            } catch (RuntimeException e) {
                throw Blame.step(label, e);
            }
            drain.accept(cell.finish(time));
        };
    }
}
