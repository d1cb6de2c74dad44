package dev.tallybird.internal.fusion;

import dev.tallybird.StoreSchema;
import dev.tallybird.function.ToPairs;
import dev.tallybird.internal.plan.Blame;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.internal.table.CellTable;
import dev.tallybird.internal.table.TableLimits;
import dev.tallybird.producer.Operation;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;

/** Sums pairs in a table, and hands its cells over whenever it is full. */
public final class SumOutlet<K, V> extends Outlet {
    private final StoreSchema<K, V> schema;
    private final CellTable<K, V> table;
    private final LongUnaryOperator tagOfTime;
    private final Consumer<CellTable<?, ?>> drain;
    private boolean codecChecked;

    /**
     * Makes an outlet that adds up the values with equal keys and tags.
     *
     * @param drain takes the cells from the table, which is then cleared
     */
    public SumOutlet(
            StoreSchema<K, V> schema,
            TableLimits limits,
            LongUnaryOperator tagOfTime,
            Consumer<CellTable<?, ?>> drain) {
        this.schema = schema;
        this.table = new CellTable<>(schema, limits);
        this.tagOfTime = tagOfTime;
        this.drain = drain;
    }

    @Override
    public void flush() {
        drain.accept(table);
        table.clear();
    }

    @Override
    void settle() {
        if (table.settle()) {
            flush();
        }
    }

    @Override
    public void discard() {
        table.clear();
    }

    @Override
    @SuppressWarnings("unchecked") // The step sums into the store whose schema this outlet has.
    Push<?> inlet(Step step) {
        return new Inlet<>(step.label(), ((Operation.Sum<Object, K, V>) step.operation()).pairs());
    }

    @Override
    @SuppressWarnings("unchecked") // As for inlet.
    Push<?> wholeInlet(Step step) {
        var sum = (Operation.Sum<Object, K, V>) step.operation();
        return sum.keepsKeys()
                ? inlet(step)
                : new Inlet<>(
                        step.label(),
                        (value, out) -> sum.pairsOf(value).forEach(pair -> out.emit(pair.key(), pair.value())));
    }

    private final class Inlet<T> implements Push<T>, ToPairs.Emitter<K, V> {
        private final String label;
        private final ToPairs<? super T, K, V> pairs;
        private long taggedTime;
        private long tag = tagOfTime.applyAsLong(taggedTime);

        Inlet(String label, ToPairs<? super T, K, V> pairs) {
            this.label = label;
            this.pairs = pairs;
        }

        @Override
        public void accept(T value, long time) {
            if (!accepts(time)) {
                return;
            }
            if (time != taggedTime) {
                taggedTime = time;
                tag = tagOfTime.applyAsLong(time);
            }
            try {
                pairs.apply(value, this);
            } catch (RuntimeException e) {
                throw Blame.step(label, e);
            }
        }

        @Override
        public void emit(K key, V value) {
            if (!codecChecked) {
                schema.requireSelfDelimiting(Blame.requireValue(key));
                codecChecked = true;
            }
            if (table.add(Blame.requireValue(key), tag, Blame.requireValue(value))) {
                flush();
            }
        }
    }
}
