package dev.tallybird.internal.fusion;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.internal.plan.Blame;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.producer.Operation;
import dev.tallybird.sink.Sink;
import java.util.function.Consumer;

/** Encodes each record of a sink as a cell with no key, and hands it over at once. */
public final class SinkOutlet extends Outlet {
    private final Consumer<CellCursor> drain;
    private final RecordCell cell = new RecordCell();

    /**
     * Makes an outlet that holds nothing back.
     *
     * @param drain takes a cursor that stands on the record's cell
     */
    public SinkOutlet(Consumer<CellCursor> drain) {
        this.drain = drain;
    }

    @Override
    public void flush() {}

    @Override
    public void discard() {}

    @Override
    Push<?> inlet(Step step) {
        return inlet(step.label(), ((Operation.Write<?>) step.operation()).sink());
    }

    private <T> Push<T> inlet(String label, Sink<T> sink) {
        return (record, time) -> {
            if (!accepts(time)) {
                return;
            }
            try {
                cell.encode(sink, record, time);
            } catch (RuntimeException e) {
                throw Blame.step(label, e);
            }
            drain.accept(cell);
        };
    }

    private static final class RecordCell extends CellCursor {
        private final ByteWriter value = new ByteWriter();

        <T> void encode(Sink<T> sink, T record, long time) {
            value.clear();
            sink.encode(record, time, value);
            setTag(time);
            setValue(value.array(), 0, value.size());
        }

        @Override
        public boolean advance() {
            return false;
        }
    }
}
